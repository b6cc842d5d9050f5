invaders = Invasores
invaders-about = Defiende la ciudad, nivel a nivel
invaders-rules =
    Vuela en las cuatro direcciones y dispara. Cuanto mayor es un alien, más aguanta.
    Si te toca, pierdes la nave, que vuelve mientras quede otra.
    Se acaba si aterriza un escuadrón o no quedan naves.
invaders-level = NIVEL { $level }
invaders-status = nivel { $level } · { $squads ->
        [one] 1 escuadrón
       *[other] { $squads } escuadrones
    }
