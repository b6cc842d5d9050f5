cycles = Cycles
cycles-about = Leave a wall, and hit none
cycles-rules =
    You never stop, and leave a wall. Hit one and you are out.
    A rival's wall can be crossed while it is faint.
    Fire is a burst of speed, earned back by riding beside walls. Outlast and knock out the others for points.
cycles-stone = hit the arena's wall
cycles-own-wall = hit own trail
cycles-job = You are a ghost: Fire lays a trap

hint-boost = boost
value-snake = Snake
twist-snake = Walls are only short tails
value-wrap = Wrap
twist-wrap = Leave by one side, come in by the other
value-sealed = Sealed
twist-sealed = Walls have no gaps, and never go
value-hop = Hop
twist-hop = Fire jumps over walls
hint-hop = hop
hint-trap = trap
