rumble = Melé
rumble-about = Pong para todos: defiende tu muro
rumble-rules =
    Aleja las bolas de tus ladrillos: si una se cuela, quedas fuera.
    Apunta con los bordes, y dispara justo antes del golpe para rematar.
    Ya fuera, guías un tope. Puntúa quien aguanta más y quien elimina.
rumble-serve = una bola que nadie tocó
rumble-own-ball = gol en propia meta
rumble-job = Ahora guía tu tope

hint-smash = rematar
value-swarm = Enjambre
twist-swarm = Todas las bolas a la vez, y más lentas
value-brittle = Cristal
twist-brittle = Tu muro es un solo ladrillo
value-pinball = Poste
twist-pinball = Las bolas rebotan en un poste central
value-curve = Efecto
twist-curve = Golpea en movimiento y la bola se curva
