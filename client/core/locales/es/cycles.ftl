cycles = Motos
cycles-about = Deja un muro y no choques con ninguno
cycles-rules =
    Nunca paras, y dejas un muro. Si chocas con uno, quedas fuera.
    El muro de un rival se puede cruzar mientras es tenue.
    Disparar da un acelerón, que recuperas yendo junto a los muros. Puntúa quien aguanta más y quien elimina.
cycles-stone = choque con el muro de la pista
cycles-own-wall = choque con su propia estela
cycles-job = Eres un fantasma: dispara y pon trampas

hint-boost = acelerar
value-snake = Serpiente
twist-snake = Los muros son solo colas cortas
value-wrap = Sin bordes
twist-wrap = Sal por un lado y entra por el otro
value-sealed = Sin huecos
twist-sealed = Los muros no tienen huecos ni se borran
value-hop = Salto
twist-hop = Al disparar saltas los muros
hint-hop = saltar
hint-trap = trampa
