"""What a command costs beside an earlier release's server, under the same load."""

from contextlib import AsyncExitStack
from statistics import median

from tests.benchmarks.bench.load_rows import FEW
from tests.benchmarks.bench.sides import Row, casino_side, in_turn
from tests.released.test_old_programs import build

RELEASE = "1.1.0"
WINDOWS = 8


async def costs(folder, envs):
    """Starts a server in each environment, in the order given. Returns each one's windows, by its name."""
    folder.mkdir()
    async with AsyncExitStack() as stack:
        sides = [
            await stack.enter_async_context(casino_side(folder / name, FEW, env))
            for name, env in envs.items()
        ]
        return dict(zip(envs, await in_turn(WINDOWS, *(side.cost for side in sides)), strict=True))


async def release(folder, runs=5):
    env = {"PYTHONPATH": str(folder / RELEASE / "site")}
    build(RELEASE, folder / RELEASE, env)
    envs, ours, theirs, ratios = {"today": None, "released": env}, [], [], []
    for run in range(runs):
        windows = await costs(folder / str(run), envs)
        ours += windows["today"]
        theirs += windows["released"]
        ratios.append(median(a / b for a, b in zip(windows["today"], windows["released"], strict=True)))
        # Neither is always the first.
        envs = dict(reversed(envs.items()))
    ratio = median(ratios)
    figures = f"{median(ours):.0f} µs; {RELEASE} {median(theirs):.0f} µs: "
    figures += f"{ratio:.2f}×, the median of {', '.join(f'{each:.2f}' for each in sorted(ratios))}"
    yield Row(f"CPU for a command, beside release {RELEASE}", figures, "1.05× that release", ratio <= 1.05)
