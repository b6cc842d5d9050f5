maze = Maze dodger
maze-about = Grab your gems, dodge the rest
maze-rules =
    You never stop: steer to the gem that has your colour and letter.
    Walls, balls and hidden mines cost 20 points a crash.
    The highest score when time is up wins.
maze-you = you
maze-mine = mine!
maze-wall = wall!
maze-ball = ball!

option-balls = Balls
option-balls-about = More balls make each gem worth more
option-mines = Mines
option-mines-about = Nobody sees one until it goes off

hint-turn = turn
