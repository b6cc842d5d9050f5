## Options that several games have

option-speed = Speed
option-speed-about = How fast the game runs
option-level = Bot level
option-level-about = How well the bots play
option-seats = Seats
option-seats-about = How many can play at once
option-team = Team
option-bot = Bots
option-seconds = Seconds
option-seconds-about = How long a match lasts

## Key hints

hint-move = move
hint-fire = fire
hint-stop = stop
hint-again = again
hint-apply = apply
hint-back = back
hint-bot = play a bot
hint-bots = play with bots
hint-begin = begin
hint-cancel = cancel
hint-change = change
hint-chat = chat
hint-choose = choose
hint-close = close
hint-confirm = confirm
hint-create = create
hint-cup = cup
hint-end = end match
hint-figures = network figures
hint-full-window = full window
hint-gif = GIF
hint-go = start now
hint-help = help
hint-highlight = highlights
hint-redraw = redraw
hint-join = join
hint-keep = keep replay
hint-last-point = last point
hint-leave = leave
hint-list = list
hint-mute = mute
hint-new-cup = new cup
hint-newer-chat = newer chat
hint-next-match = next match
hint-no = no
hint-not-ready = not ready
hint-older-chat = older chat
hint-open = open
hint-options = options
hint-pause = pause
hint-player = player
hint-quit = quit
hint-react = react
hint-ready = ready
hint-recap = copy recap
hint-resume = resume
hint-room = room
hint-rounds = rounds
hint-scores = scores
hint-scroll = scroll
hint-seek = seek
hint-send = send
hint-settings = settings
hint-sit = join in
hint-speed = speed
hint-stand = just watch
hint-standings = standings
hint-start = start
hint-step = step
hint-step-out = leave, and keep it running
hint-take-over = take the bot's seat
hint-type = type
hint-vote = vote
hint-watch = watch
hint-yes = yes
hint-fewer-rounds = fewer rounds
hint-more-rounds = more rounds
hint-seek-back = 5 s back
hint-seek-on = 5 s on
hint-last-highlight = highlight before
hint-next-highlight = next highlight
hint-faster = faster
hint-slower = slower
hint-frame-back = one frame back
hint-frame-on = one frame on
hint-line = line
# The capital letter that answers yes. Y always works too.
key-yes = Y

## Values of options and settings

value-true = on
value-false = off
value-slow = slow
value-normal = normal
value-fast = fast
value-easy = easy
value-hard = hard

## Anywhere

too-small = arcade needs 80x24. This window is { $width }x{ $height }.
too-long = That is over the limit of { $limit } characters.
too-many-lines = Only the first { $limit } lines were sent.
muted = Sound is off. M turns it on.
unmuted = Sound is on.
file-unused = You have joined a room that was already there, so your file was not loaded.
help-title = Help
help-here = On this screen
help-anywhere = Anywhere

## The title

title-tagline = Nine games for the terminal, alone or with friends
title-play = Play here
title-play-about = Alone, against bots, or two at this keyboard
title-host = Host a game
title-host-about = Start a server and get a line for your friends to paste
title-join = Join a game
title-join-about = Paste a friend's invite, or type a server's address
title-cup = Host a cup
title-cup-about = An evening that runs itself: a few games, everyone in each, and a podium
title-scores = Scores
title-scores-about = Your matches and cups, the season's table and the bests
title-replays = Replays
title-replays-about = Watch your matches again
title-settings = Settings
title-settings-about = Name, language, keys, looks and sound
title-quit = Quit
title-quit-about = Back to the shell

## Choosing a game

setup-offline = Play here
setup-host = Host a game
setup-new-room = New room
setup-change = Next game
setup-game = Game

## Getting in, and out

ask-address = Paste the invite, or type the server's address:
bad-address = That is not an address. Use HOST, HOST:PORT, a ws:// or wss:// URL, or a whole invite.
invite-cut-short = That invite is cut short. Copy all of it, or ask for it again.
ask-code = The room's code:
bad-code = A code is six letters and digits, like K7QM2X.
not-encrypted = This link is not encrypted: others on the way can read the password. Do not type one that you use elsewhere.
ask-password = This server has a password:
ask-password-again = That was not it. The password:
starting = Starting...
connecting = Connecting to { $address }...
reconnecting = Connection lost. Reconnecting...
awaiting-restart = Waiting for it to come back...
link-lost = reconnecting...
link-server-stopped = server stopped, waiting...
ending-unanswered = The server took the connection but did not answer. Check the address, or try again.
ending-lost = The connection was lost and could not be made again. Check your network, and that the server is running.
ending-nonsense = The server sent something that this arcade cannot read ({ $cause }). Try updating arcade.
ask-leave-match = Leave the match? A bot will take your seat.
ask-concede = Leave the match? It counts as a loss.
ask-leave-cup = Leave the cup? It goes on without you, and your points wait for you.
ask-leave-lead = Leave the room? Someone else will lead it.
ask-close-room = Leave the room? It closes.
ask-quit-work = Quit? Your board is saved first, in the folder 'boards' of arcade's files.
ask-lose-work = Give up this board? Over SSH it cannot be saved.
ask-end-tournament = Call off the tournament? Its table is lost.
ask-end-cup = Call off the cup? Its points are lost.
ask-quit = Quit in the middle of the match?
ask-leave-tournament = Leave the tournament? Your remaining matches go to your opponents.
ask-end-match = End this match with no result?
ask-stop-hosting =
    { $count ->
        [one] You are hosting, and 1 other person is here. Stop the server for them too?
       *[other] You are hosting, and { $count } other people are here. Stop the server for them too?
    }
stepped-out =
    The server is still running: { $invite }
    Enter takes you back in, and Ctrl+C stops it.
    If you close this window, it runs until everyone has left.

## The lobby

lobby-title = Lobby
lobby-rooms =
    { $count ->
        [0] No rooms yet
        [one] 1 room
       *[other] { $count } rooms
    }
lobby-create = Create a room
lobby-create-about = Pick a game and its options, and wait for others
lobby-bot = Play a bot now
lobby-bot-about = Start a match at once, with nobody to wait for
lobby-code = Enter a room's code
lobby-code-about = Private rooms are not listed, and are entered by code
lobby-back = Back to private room { $code }
lobby-online = Online ({ $count }):
lobby-open = seat free
lobby-open-about = There is a seat for you
lobby-open-cup = join in
lobby-open-cup-about = You play from the cup's next round
lobby-full = queue
lobby-full-about = Every seat is taken: you watch until your turn
phase-waiting = waiting
phase-countdown = starting
phase-playing = playing
phase-paused = paused
phase-finished = finished
watching = { $count } watching
ping = { $ping } ms

## Chat

chat-say = Say:
chat-title = Chat
chat-newer = ↓ { $count } newer (PageDown)
reaction-nice = Nice!
reaction-oops = Whoops!
reaction-wow = Wow!
reaction-good-game = Good game!

## A room

room-public = { $game } · room { $code }
room-private = { $game } · private room { $code }
room-led-by = led by { $name }
room-you-lead = you lead
work-saved = Your board is saved as { $file }
work-not-saved = Your board could not be saved: { $cause }
forfeit = forfeit
room-gone = The room closed while you were cut off.
people-title = Players
people-points = Points
people-more = and { $count } more
status-ready = ready
status-not-ready = not ready
status-left = left
status-away = away
status-free = free
status-queued = queue { $place }
status-watching = watching
standings-title = Standings
standings-title-about = The evening's points, and the table of a cup or a tournament
evening-title = This evening
evening-played = Played
evening-won = Won
evening-about = A match gives 1 point, and 1 for each player outscored. A team shares alike
tournament-title = Tournament
# At most 3 columns each, and 6 for the margin.
tournament-won = W
tournament-drawn = D
tournament-lost = L
tournament-margin = +/-
tournament-left = Matches left: { $count }
tournament-bye = Sitting out: { $name }

## The room's menu

room-title = Room
room-game = Game and options
room-game-about = Choose what the room plays next
room-cup = Start a cup
room-cup-about = Everyone plays a few games in a row, for points and a podium
room-end-cup = Call off the cup
room-end-cup-about = Go back to single matches
room-add-bot = Add a bot
room-add-bot-about = Fill a free seat with a bot
room-remove-bot = Remove a bot
room-remove-bot-about = Free a seat that a bot has
room-tournament = Start a tournament
room-tournament-about = Everyone seated or queued plays everyone else once: 3 to 16 people
room-end-tournament = Call off the tournament
room-end-tournament-about = Go back to winner stays
room-privacy = Private
room-privacy-about = A private room is in no list, and is entered only by its code
room-new-code = New code
room-new-code-about = The old code stops working. Everyone who is here stays
room-code-changed = This room has a new code. The old one no longer works.
room-sit = Join in
room-sit-about = Take a free seat, or a place in the queue
room-stand = Just watch
room-stand-about = Give up your seat or your place in the queue
room-take-over = Take the bot's seat
room-take-over-about = Play on from where the bot is
room-invites = Other ways in
room-invites-about = Every address that leads here, and who can use each
room-take-lead = Take the lead
room-take-lead-about = This is your server, so you can lead any of its rooms
room-hand-on = Let { $name } lead
room-hand-on-about = They choose the games from now on
room-step-out = Leave, and keep the server running
room-step-out-about = The others play on, and Enter brings you back
room-kick = Kick { $name }
room-kick-about = Remove them from this room for good

## A match

hold-paused = Paused
hold-paused-by = Paused by { $name }: { $seconds } s
hold-away = Waiting for { $name } to reconnect: { $seconds } s
match-is-on = Your match is on! Esc goes back to it
hold-frozen = Waiting for the server...
figures = ping { $ping } ms  jitter { $jitter } ms  lead { $lead }  late { $late }  corrections { $corrections }  { $bytes } B/s
path-relayed = relayed
path-datagrams = direct UDP
path-stream = direct

## Scores

scores-matches = Matches
scores-team = team { $score }
large-score-team = Team
large-score-out = out
scores-to-beat = best { $score }
scores-best = High scores
scores-cups = Cups
scores-own-best = Best
scores-cup-place = Place { $place }, with { $points } points
scores-head-to-head = Head to head
scores-offline = { $game }, offline
scores-loading = Fetching the scores...
scores-none = Nothing here yet.
journal-not-saved = This result could not be noted on this machine: { $cause }

## Replays

replay-title = replay
replays-none = No replays yet. Every match that you play is saved here.
replays-cut-short = cut short
replays-budget = Past { $size } MB the oldest go, except those marked ✓ to keep.
replay-kept = This replay will be kept.
replay-not-saved = The replay could not be saved: { $cause }
replay-unreadable = Cannot read { $file }: { $cause }
replay-foreign = { $file } is not an arcade replay.
replay-newer = { $file } is in replay format { $version }, from a newer arcade. Update arcade to watch it.
replay-newer-game = { $file } is a match of { $game } from a newer arcade. Update arcade to watch it.
replay-empty = { $file } is cut off or damaged before its first frame.
highlights-title = Highlights
highlight-goal = { $name } scores
highlight-fall = { $name } is hit
gif-saving = Making a GIF { $bar }
gif-saved = Saved as { $file }
gif-not-saved = The GIF could not be saved: { $cause }
export-past-end = --from is past the end: this replay lasts { $length }, which is { $seconds } seconds.
export-too-long = That is over the limit of { $limit } minutes. Choose a stretch with --from and --to.
value-on = on
value-off = off
scores-season = Season
scores-yours = Yours
scores-bests = Bests
scores-unusual = Other bests
scores-latest = Latest
scores-latest-cup = Your latest cup
scores-at = with { $host }
season-title = Season { $number }, since { $date }
season-empty = No cup yet. Whoever wins the first gets the crown.
title-rejoin = Rejoin { $host }
title-rejoin-about = Back to the group that you last played with
