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
