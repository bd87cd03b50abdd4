/** Gives a name and bets, each as soon as the page allows. `betPlaced` is the time since the link was opened. */

window.betPlaced = new Promise((resolve) => {
  const isUsable = (control) => control?.checkVisibility() && !control.disabled && control.ariaDisabled !== "true";
  const named = (selector, name) =>
    [...document.querySelectorAll(selector)].find((each) => each.textContent.trim() === name);
  const type = (field, text) => {
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
  let [hasName, hasBet] = [false, false];

  function look() {
    const [name, play] = [named("label", "Name")?.control, named("button", "Play")];
    if (!hasName && isUsable(name) && isUsable(play)) {
      hasName = true;
      type(name, `guest${Math.floor(1e6 * Math.random())}`);
      play.click();
    }
    const [dock, amount, place] = ["dock", "amount", "place"].map((id) => document.getElementById(id));
    if (!hasBet && dock?.dataset.topic === "bet" && isUsable(amount)) {
      if (!amount.value) type(amount, "10");
      hasBet = isUsable(place);
      if (hasBet) place.click();
    }
    if (hasBet && dock.dataset.topic === "waiting") {
      observer.disconnect();
      resolve({ milliseconds: performance.now(), gaveName: hasName });
    }
  }

  const observer = new MutationObserver(look);
  observer.observe(document, { subtree: true, childList: true, attributes: true });
  // A style sheet can bring a control into sight with no change to the document.
  document.addEventListener("load", () => hasBet || look(), { capture: true });
});
