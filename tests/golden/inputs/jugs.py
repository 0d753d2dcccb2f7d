"""Two jugs hold 4 and 3 litres. Get exactly 2 into the first."""


class Jugs:
    start = (0, 0)

    def successors(self, state):
        big, small = state
        to_small, to_big = min(big, 3 - small), min(small, 4 - big)
        filled_or_emptied = [(4, small), (big, 3), (0, small), (big, 0)]
        poured = [(big - to_small, small + to_small), (big + to_big, small - to_big)]
        return [(child, 1) for child in filled_or_emptied + poured if child != state]

    def is_goal(self, state):
        return state[0] == 2

    def estimate(self, state):
        return 0 if self.is_goal(state) else 1

    def draw(self, state):
        return "\n".join(
            f"|{'~' * litres:{size}}| {litres}" for litres, size in zip(state, (4, 3), strict=True)
        )


problem = Jugs()
