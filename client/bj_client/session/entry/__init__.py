"""Getting in under a name, staying that person, and signing out."""
