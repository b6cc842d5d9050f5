## Shared by the party games. Those in capitals are drawn in large letters, and must be short.

party-you = you
party-round = ROUND { $round }
party-last-round = LAST ROUND
party-decider = DECIDER
party-no-winner = DRAW
party-yours = YOURS!
party-theirs = { $letter } WINS
party-round-won = The round goes to { $name }
party-got = { $by } got { $name }
party-got-you = { $by } got you
party-you-got = You got { $name }
party-out = { $name } is out: { $cause }
party-you-are-out = You are out: { $cause }
party-closing = the walls closed in
party-status = round { $round }
party-status-last = last round
party-shields =
    { $count ->
        [one] You have a shield: it takes one knock-out
       *[other] You have { $count } shields: each takes a knock-out
    }
party-leader = ★ { $name }: worth triple
party-you-lead = ★ You lead, and are worth triple
option-twist = Twist
option-twist-about = One rule changed for this match
option-teams = Teams
option-teams-about = Drawn to be even. Bots fill a short one
option-help = Help
option-help-about = Shields for those far behind. It sets no high score
value-random = At random
twist-random = A twist is drawn as the match begins
extra-teams = Teammates share a colour and a score, and cannot hurt each other
extra-help = Those far behind get shields, and the leader is worth triple
teams-number = Team { $number }
teams-pick = Pick someone to move
teams-pick-other = Who changes places with { $name }?
hint-teams = teams
hint-skip = skip
