invaders = Invaders
invaders-about = Hold the city, level after level
invaders-rules =
    Fly in all four directions and keep firing. The bulkier an alien, the more hits it takes.
    Its touch destroys your ship, which comes back while another lives.
    It is over when a squad lands or no ship is left.
invaders-level = LEVEL { $level }
invaders-status = level { $level } · { $squads ->
        [one] 1 squad
       *[other] { $squads } squads
    }
