rumble = Melé
rumble-about = Pong para todos: defiende tu muro
rumble-rules =
    Aleja las bolas de tus ladrillos: si una se cuela, quedas fuera.
    Apunta con los bordes, y dispara justo antes del golpe para rematar.
    Ya fuera, guías un tope. Puntúa quien aguanta más y quien elimina.

hint-smash = rematar
