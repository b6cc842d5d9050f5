party-you = tu
party-round = RONDA { $round }
party-last-round = LA DARRERA
party-decider = DESEMPAT
party-no-winner = EMPAT
party-yours = TEVA!
party-theirs = GUANYA { $letter }
party-round-won = La ronda és per a { $name }
party-got = { $by } ha eliminat { $name }
party-got-you = { $by } t'ha eliminat
party-you-got = Has eliminat { $name }
party-out = { $name } queda fora: { $cause }
party-you-are-out = Quedes fora: { $cause }
party-closing = els murs s'han tancat
party-status = ronda { $round }
party-status-last = darrera ronda
party-shields =
    { $count ->
        [one] Tens un escut: et salva una vegada
       *[other] Tens { $count } escuts: cadascun et salva una vegada
    }
party-leader = ★ { $name }: val el triple
party-you-lead = ★ Vas al davant i vals el triple
option-twist = Variant
option-twist-about = Canvia una regla en aquesta partida
option-teams = Equips
option-teams-about = Es reparteixen igualats. Els bots els completen
option-help = Ajuda
option-help-about = Escuts per a qui va molt enrere. No fa rècords
value-random = A l'atzar
twist-random = La variant se sorteja en començar
extra-teams = Cada equip comparteix color i punts, i no es fa mal
extra-help = Qui va molt enrere rep escuts, i el líder val el triple
teams-number = Equip { $number }
teams-pick = Tria qui vols moure
teams-pick-other = Amb qui es canvia { $name }?
hint-teams = equips
hint-skip = salta
