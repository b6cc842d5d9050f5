shooter = Artillero
shooter-about = Dos disparos contra el cielo
shooter-rules =
    Pulsa una vez y tu nave se desliza hasta que la gires o la pares.
    Cada enemigo vale 100. Solo puedes tener dos disparos en el aire, así que apunta.
    Se acaba si aterriza un enemigo o cae la última nave.
shooter-kills =
    { $kills ->
        [one] 1 derribo
       *[other] { $kills } derribos
    }

## Shared with Invaders

fleet-game-over = FIN DEL JUEGO
fleet-back-in = vuelve en { $seconds }
fleet-rammed = Un enemigo te tocó. Nave nueva en { $seconds }
fleet-landed = Un enemigo ha aterrizado
fleet-last-ship = Un enemigo tocó la última nave
