pong = Pong
pong-about = Two paddles, one ball
pong-rules =
    Get the ball past the other paddle. Yours moves in all four directions.
    Step into the ball to speed it up, or back away to slow it. The paddle's edge gives a sharper angle.
pong-first-to = first to { $points }
pong-rally = rally { $hits }
pong-goal = GOAL!

option-points = Points
option-points-about = The score that wins the match
