"""Trains a heads-up policy with NumPy alone, then plays it against `pro` as a `BatchBot`.

The method is REINFORCE with a learnt baseline, on a network with one hidden layer.
"""

import numpy as np

import stud8
from stud8.bots import BatchBot
from stud8.rl import VectorEnv, layout

OPPONENTS = ("call", "raise", "random")
TABLES, STEPS, HIDDEN = 96, 16, 64  # an update takes STEPS steps at TABLES tables for each opponent
RANK_OF_CARD = np.eye(13, dtype=np.float32).repeat(4, axis=0)


def inputs(observations):
    """A small network learns sooner from ranks held and paired than from single cards."""
    named = observations.view(layout())[:, 0]
    rival = named["seats"][:, 1]
    ranks = (named["cards"] @ RANK_OF_CARD, rival["board"]["rank"].sum(axis=1))
    parts = [held >= count for held in ranks for count in (1, 2, 3)]
    parts += [named["street"], named["legal"], named["pot"][:, None] / 32]
    parts += [rival["betting"]["raises"].sum(axis=2), rival["betting"]["calls"]]
    return np.hstack(parts, dtype=np.float32)


class Policy:
    """The outputs are a score for each of the four actions, and the value of the spot."""

    def __init__(self, rng):
        size = inputs(VectorEnv(1).reset().observation).size
        first = rng.normal(0, 0.2, (size, HIDDEN)).astype(np.float32)
        self.weights = [first, np.zeros((HIDDEN, 5), np.float32)]
        self.squares = [np.zeros_like(layer) for layer in self.weights]

    def forward(self, x, mask):
        hidden = np.maximum(x @ self.weights[0], 0)
        outputs = hidden @ self.weights[1]
        scores = np.where(mask, outputs[:, :4], -np.inf)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return hidden, odds / odds.sum(axis=1, keepdims=True), outputs[:, 4]

    def learn(self, x, mask, actions, returns, rate):
        """One RMSProp step up the policy's gradient, its entropy and the fit of the value."""
        hidden, chances, values = self.forward(x, mask)
        advantages, logs = (returns - values)[:, None], np.log(chances + 1e-9)
        scores = advantages * (np.eye(4, dtype=np.float32)[actions] - chances)
        scores -= 0.2 * chances * (logs - (chances * logs).sum(axis=1, keepdims=True))
        errors = np.hstack([scores, 0.2 * advantages]) / len(x)
        gradients = x.T @ (errors @ self.weights[1].T * (hidden > 0)), hidden.T @ errors
        for layer, square, gradient in zip(self.weights, self.squares, gradients, strict=True):
            square += 0.02 * (gradient**2 - square)
            layer += rate * gradient / (np.sqrt(square) + 1e-5)

    def __call__(self, observations, masks):
        """For a `BatchBot`: the probability of each action, at many tables."""
        return self.forward(inputs(observations), masks)[1]


def train(policy, rng, updates):
    """After each update, yields the big bets won from each opponent and the hands played."""
    envs = [VectorEnv(TABLES, bots=[None, bot], seed=rng.integers(2**63)) for bot in OPPONENTS]
    steps = [env.reset() for env in envs]
    for update in range(updates):
        seen, rewards, ends = [], [], []
        for _ in range(STEPS):
            x = inputs(np.vstack([step.observation for step in steps]))
            mask = np.vstack([step.mask for step in steps])
            _, chances, values = policy.forward(x, mask)
            actions = (chances / rng.exponential(size=chances.shape)).argmax(axis=1)
            parts = actions.reshape(len(envs), TABLES)
            steps = [env.step(part) for env, part in zip(envs, parts, strict=True)]
            seen.append((x, mask, actions))
            rewards.append(np.hstack([step.reward[:, 0] for step in steps]))
            ends.append(np.hstack([step.done for step in steps]))
        # A decision earns the result of its hand, or the latest value if that hand goes on.
        returns = [values]
        for reward, done in zip(reversed(rewards), reversed(ends), strict=True):
            returns.append(np.where(done, reward, returns[-1]))
        batch = map(np.concatenate, (*zip(*seen, strict=True), returns[:0:-1]))
        policy.learn(*batch, rate=0.004 * (1 - update / updates))
        yield np.reshape([rewards, ends], (2, STEPS, len(envs), TABLES)).sum(axis=(1, 3))


def main(updates=640, hands=100_000, seed=1):
    rng = np.random.default_rng(seed)
    policy, totals, played = Policy(rng), 0, 0
    print("Big bets per 100 while training")
    print(*(f"{title:>8}" for title in ("hands", *OPPONENTS)))
    for update, result in enumerate(train(policy, rng, updates), 1):
        totals, played = totals + result, played + int(result[1].sum())
        if update % 20 == 0:
            print(f"{played:8}", *(f"{rate:+8.1f}" for rate in 100 * totals[0] / totals[1]))
            totals = 0

    print(f"Big bets per 100 in duplicate matches of {hands:,} hands")
    for bot in (*OPPONENTS, "pro"):
        result = stud8.simulate([BatchBot(policy), bot], hands, seed=seed, duplicate=True)[0]
        print(f"{bot:>8} {result.big_bets_per_100:+8.1f} +/- {result.ci95:.1f}")


if __name__ == "__main__":
    main()
