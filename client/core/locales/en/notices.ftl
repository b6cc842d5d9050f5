## Why a connection ends

notice-shutdown =
    { $by ->
        [host] The host has stopped the server.
       *[other] The server has shut down.
    }
notice-version =
    This arcade speaks protocol version { $client } and the server speaks version { $server }. { $older ->
        [client] Update yours, or open the host's link in a browser.
       *[other] Ask the host to update, or open their link in a browser.
    }
notice-malformed = The server could not read what was sent ({ $cause }).
notice-too-fast = The server hung up: more than { $limit } messages a second.
notice-idle = The server hung up after { $seconds } seconds of silence.
notice-replaced = You have connected from somewhere else.
notice-bad-name = A name is 1 to 16 columns of text, with no control characters.
notice-password-needed = This server has a password. Give it with --password.
notice-wrong-password = The password is wrong.
notice-too-many-guesses = Too many wrong guesses. Wait { $seconds } seconds and try again.
notice-not-let-in = The host has not let you in. Ask them for their invite.
notice-too-many-knocks = Too many have knocked just now. Try again in a minute, or ask the host for their invite.
notice-banned = The host has banned you from this server.
notice-expelled = The host has removed you from this server.
notice-server-full = The server is full, at { $limit } connections. Try again later.
notice-address-full = The server takes at most { $limit } connections from one address.
notice-tls-required = This server takes only encrypted connections. Leave ws:// off the address.
notice-foreign-origin = This server does not take connections from that web page. Its host can name the address of its own page with --public-url, or allow another page with --allow-origin.

## Why a request is refused

notice-unknown-game = There is no game '{ $game }'. The games are { $known }.
notice-unknown-option = { $game } has no option '{ $option }'. Its options are { $known }.
notice-bad-option = { $option } cannot be '{ $value }'; allowed: { $allowed }
notice-no-such-room = There is no room { $code }. Check the code; the room may have closed.
notice-room-full = That room is full: every seat is taken and { $limit } are watching.
notice-too-many-rooms = No more rooms can be made just now (the limit is { $limit }). Join one instead.
notice-no-other-match = No other match is running.
notice-invite-needed = This server takes an invite with its current code. Ask the host for their invite or link.
notice-host-only = That is up to the host.
notice-not-leader = Only the room's leader can do that.
notice-not-now = That cannot be done just now.
notice-no-free-seat = There is no free seat.
notice-needs-players = This game needs { $count } players. Add a bot, or wait for someone.
notice-no-pauses-left = You have no pauses left in this match.
notice-tournament-size = A tournament needs { $min } to { $max } people, seated or in the queue.
notice-tournament-game = A tournament needs a game in which two play against each other.
notice-chat-too-long = A line of chat can have { $limit } characters.
notice-chat-too-fast = Slow down: at most { $limit } lines a minute.
notice-muted = The host has muted you.
notice-kicked = The leader has removed you from that room.
notice-scores-unavailable =
    Scores are not being saved: { $cause ->
        [damaged] arcade.db is damaged.
        [newer] arcade.db is from a newer arcade.
        [locked] another program has locked arcade.db.
        [full] the disk is full.
        [read-only] arcade.db is read-only.
        [too-many] too many matches have come from one address.
       *[other] arcade.db cannot be used.
    }

## What happened in a room

notice-joined = { $name } joined
notice-left = { $name } left
notice-away = { $name } lost their connection
notice-back = { $name } is back
notice-bot-took-over = { $name } left, and a bot took the seat
notice-new-leader = { $name } now leads the room
notice-match-ended = { $name } ended the match
notice-started-without = { $name } was not ready, and misses this match
notice-cup-ended = { $name } called off the cup
notice-knocked = You have knocked. The host sees your name, and can let you in between matches. With their invite you would not have to wait.
notice-host-left = { $name } has stopped hosting
notice-cup-full = This cup is full, at { $limit } people. You watch it, and play once it is over.
notice-tournament-closed = You are not in this tournament: it takes { $limit } people, once each. You play once it is over.
notice-room-failed = A fault in the server has closed the room.
notice-bad-teams = { $seats } seats do not make { $teams } teams. Seats can be: { $allowed }
notice-no-such-record = Nobody called { $name } is on record and away.
notice-new-season = { $name } began a new season
notice-claimed = { $name } has played here before. The host is being asked whether that is you.
notice-recognised = Welcome back, { $name }! Your record is yours again.
notice-not-recognised = The host says that you are not { $name }.
