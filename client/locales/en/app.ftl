## Options that several games have

option-speed = Speed
option-speed-about = How fast the game runs
option-level = Bot level
option-level-about = How well the bots play
option-seats = Seats
option-seats-about = How many can play at once
option-seconds = Seconds
option-seconds-about = How long a match lasts

## Key hints

hint-move = move
hint-fire = fire
hint-stop = stop
