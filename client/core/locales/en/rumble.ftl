rumble = Rumble
rumble-about = Pong for everyone: guard your wall
rumble-rules =
    Keep the balls off your bricks: one through a gap puts you out.
    Your paddle's ends aim, and Fire just before a hit smashes.
    Once out, you steer a bumper. Outlast and knock out the others for points.
rumble-serve = a ball that nobody had hit
rumble-own-ball = an own goal
rumble-job = Now steer your bumper

hint-smash = smash
value-swarm = Swarm
twist-swarm = Every ball at once, and slower
value-brittle = Brittle
twist-brittle = Your wall is one brick
value-pinball = Pinball
twist-pinball = Balls bounce off a post in the middle
value-curve = Curve
twist-curve = Hit on the move, and the ball curves
