cycles = Cycles
cycles-about = Leave a wall, and hit none
cycles-rules =
    You never stop, and leave a wall. Hit one and you are out.
    A rival's wall can be crossed while it is faint.
    Fire is a burst of speed, earned back by riding beside walls. Outlast and knock out the others for points.
cycles-stone = hit the arena's wall
cycles-own-wall = hit own trail
cycles-job = You ride again next round
cycles-job-last = Watch who wins the last round

hint-boost = boost
