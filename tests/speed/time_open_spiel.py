"""Times OpenSpiel's random playouts, for `cargo xtask bench playouts`.

Takes a game and a number of seconds, and prints the playouts per second. The loop runs in C++: a
tree search of one simulation evaluates its root by so many random rollouts. That needs a decision
at the root, so whatever chance deals first is dealt here, and is not timed.
"""

import random
import sys
import time

import pyspiel  # type: ignore[import-not-found]

BATCH_SECONDS = 0.02


def rate(name: str, seconds: float) -> float:
    game = pyspiel.load_game(name)
    deals = random.Random(0)
    rollouts, played, spent = 100, 0, 0.0
    while spent < seconds:
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(deals.choice(state.legal_actions()))
        evaluator = pyspiel.RandomRolloutEvaluator(rollouts, played % 1_000_003)
        bot = pyspiel.MCTSBot(game, evaluator, 1.4, 1, 1000, False, 0, False)
        start = time.perf_counter()
        bot.mcts_search(state)
        batch = time.perf_counter() - start
        played, spent = played + rollouts, spent + batch
        rollouts = max(100, int(rollouts * BATCH_SECONDS / batch))
    return played / spent


if __name__ == "__main__":
    print(rate(sys.argv[1], float(sys.argv[2])))
