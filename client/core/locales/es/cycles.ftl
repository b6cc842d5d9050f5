cycles = Motos
cycles-about = Deja un muro y no choques con ninguno
cycles-rules =
    Nunca paras, y dejas un muro. Si chocas con uno, quedas fuera.
    El muro de un rival se puede cruzar mientras es tenue.
    Disparar da un acelerón, que recuperas yendo junto a los muros. Puntúa quien aguanta más y quien elimina.
cycles-stone = choque con el muro de la pista
cycles-own-wall = choque con su propia estela
cycles-job = Vuelves en la próxima ronda
cycles-job-last = Mira quién gana la última ronda

hint-boost = acelerar
