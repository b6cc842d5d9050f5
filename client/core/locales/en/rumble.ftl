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
