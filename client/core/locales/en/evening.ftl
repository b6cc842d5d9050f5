## How a match went

# Banners are drawn in large letters: at most 19, with no punctuation but !
banner-win = You win!
banner-lose = You lose
banner-place =
    { $place ->
        [1] 1st place
        [2] 2nd place
        [3] 3rd place
       *[other] { $place }th place
    }
banner-winner = { $name } wins
banner-result = Result
banner-draw = Draw
banner-victory = Victory!
banner-over = Game over
banner-champion = Champion!
headline-winner = { $name } wins { $scores }
headline-you-win = You win { $scores }
headline-with = with { $score }
headline-by-default = by forfeit
headline-your-place = you are number { $place } of { $count }
headline-forfeit = { $name } left the match
headline-draw = It is a draw
headline-your-score = You scored { $score }
headline-score = { $name } scored { $score }
headline-your-team = Your team scored { $score }
headline-team = The team scored { $score }
headline-record = a new record!
headline-champion = { $name } is the champion!
headline-you-champion = You are the champion!
result-score = Score
result-rating = Rating
result-evening = Evening
result-saving = Saving the result...
result-saved = Result saved.

## What happens next

next-match = Next: { $game }, { $players }
next-fixtures = Next: { $players }. Then { $later }
next-versus = { $one } v { $other }
next-start = Press Enter to start
next-again = Press Enter to play again
next-waiting = Waiting for players
next-waiting-leader = Waiting for players. Press Enter to play with bots instead.
next-start-short = Press Enter to start, or wait for more players
next-get-ready = Your turn: press Enter when you are ready
next-begin-cup = Press Enter to begin once your friends are here
next-waiting-for = Waiting for { $names }
next-waiting-for-now = Waiting for { $names }. In { $seconds } s you can start without them
next-go-without = Still waiting for { $names }. Press Enter to start without them
next-others-wait = Your turn: press Enter. In { $seconds } s the others can start without you
next-last-call = Your turn: press Enter, or the others will start without you

## The cup

cup-title = Cup
cup-rules =
    Everyone plays every round, and votes on each game.
    Points go by place, and the last round counts double.
cup-late = Whoever comes late joins at the next round.
cup-rounds = { $count } rounds
cup-progress = Cup { $round }/{ $rounds }
cup-round = Round { $round } of { $rounds }
cup-last-round = Last round, double points
cup-vote-in = the vote opens in { $seconds } s
cup-vote = vote for a game: { $seconds } s
cup-starts = starts in { $seconds } s
cup-time-left = ends in { $seconds } s
cup-resting = You sit this one out and lose nothing. Back its winner for up to { $points } points more
cup-watching = You are watching. Press J to join in
cup-won =
    { $count ->
        [one] { $names } wins the cup!
       *[other] { $names } share the cup!
    }
cup-over = Waiting for the leader to begin another cup
cup-over-leader = Press Enter for another cup
cup-recap = arcade cup, { $date }: { $games }
cup-recap-copied = The recap is on your clipboard, if your terminal allows that.
cup-award = Award
award-comeback = Best comeback: { $count } down in { $game }
award-knock-outs = Most knock-outs: { $count }
award-wins = Most rounds won: { $count }
award-climb =
    { $count ->
        [one] Biggest climb: 1 place
       *[other] Biggest climb: { $count } places
    }
award-team = The team's best in { $game }
award-rounds = Saw it through: { $count } rounds
award-falls = Never stays down: up again { $count } times
award-best-round = Finest hour: number { $count } in { $game }
cup-about = Several games in a row, against bots
cup-moment = The deciding moment
cup-break = { $name } called a break · { $time }
cup-in-teams = in { $count } teams
cup-up-next = you play next round
cup-needs-game = A cup needs at least one game.
room-cup-games = The cup's games
room-cup-games-about = Leave some out, or bring in a classic
setup-rounds = Rounds
setup-rounds-about = How many games the cup has
hint-break = take a break
hint-go-on = go on
cup-champion = { $name } wears the crown
room-muting = Mute someone
room-muting-about = Only you stop seeing what they say
hint-muting = mute someone
room-claiming = I have played here before
room-claiming-about = Say who you are, and the host confirms it
people-nobody = There is nobody to pick.
room-new-season = Begin a new season
room-new-season-about = An empty table, and the crown to be won. Old seasons are kept
ask-new-season = Begin a new season? This one's table is kept, and the crown is to be won again.
cup-back = back a winner, for up to +{ $points }
hint-big-screen = big screen
hint-own-screen = play here
hint-hide-code = hide the code
hint-show-code = show the code
hint-pad = use as a controller
hint-whole-game = show the whole game
room-big-screen = Be the big screen
screen-scan = Scan to play
screen-only-here = This link works only on this machine
screen-waiting = Waiting for a game
screen-away = Seat kept for { $names }: locked or out of reach
pad-no-screen = There is no big screen
pad-points = Points: { $points } (+{ $gained })
room-big-screen-about = Show the game to everyone here, who play from their phones
pad-look-up = Look at the big screen
