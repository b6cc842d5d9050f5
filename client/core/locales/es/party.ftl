party-you = tú
party-round = RONDA { $round }
party-last-round = LA ÚLTIMA
party-decider = DESEMPATE
party-no-winner = EMPATE
party-yours = TUYA!
party-theirs = GANA { $letter }
party-round-won = La ronda es para { $name }
party-got = { $by } eliminó a { $name }
party-got-you = { $by } te eliminó
party-you-got = Eliminaste a { $name }
party-out = { $name } queda fuera: { $cause }
party-you-are-out = Quedas fuera: { $cause }
party-closing = los muros se cerraron
party-status = ronda { $round }
party-status-last = última ronda
party-shields =
    { $count ->
        [one] Tienes un escudo: te salva una vez
       *[other] Tienes { $count } escudos: cada uno te salva una vez
    }
party-leader = ★ { $name }: vale el triple
party-you-lead = ★ Vas en cabeza y vales el triple
option-twist = Variante
option-twist-about = Cambia una regla en esta partida
option-teams = Equipos
option-teams-about = Se reparten igualados. Los bots los completan
option-help = Ayuda
option-help-about = Escudos para quien va muy atrás. No da récords
value-random = Al azar
twist-random = La variante se sortea al empezar
extra-teams = Cada equipo comparte color y puntos, y no se hace daño
extra-help = Quien va muy atrás recibe escudos, y el líder vale el triple
teams-number = Equipo { $number }
teams-pick = Elige a quién mover
teams-pick-other = ¿Con quién se cambia { $name }?
hint-teams = equipos
hint-skip = saltar
