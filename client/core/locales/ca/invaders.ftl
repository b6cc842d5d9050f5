invaders = Invasors
invaders-about = Defensa la ciutat, nivell a nivell
invaders-rules =
    Vola en les quatre direccions i dispara. Com més gros és un alienígena, més aguanta.
    Si et toca, perds la nau, que torna mentre en quedi una altra.
    S'acaba si aterra un esquadró o no queda cap nau.
invaders-level = NIVELL { $level }
invaders-status = nivell { $level } · { $squads ->
        [one] 1 esquadró
       *[other] { $squads } esquadrons
    }
