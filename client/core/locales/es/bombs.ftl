bombs = Bombas
bombs-about = Pon una bomba y dobla la esquina
bombs-rules =
    Disparar pone una bomba, que arrasa los pasillos. No pares, y evita las casillas marcadas.
    Las cajas esconden más bombas, alcance y velocidad.
    Ya fuera, lanzas bombas desde el borde. Puntúa quien aguanta más y quien elimina.
bombs-arena = una bomba de la pista
bombs-own-bomb = su propia bomba
bombs-job = Ahora apunta, y dispara para lanzar una bomba

hint-bomb = bomba
value-inferno = Infierno
twist-inferno = Sin cajas, y con el máximo alcance
value-hill = Colina
twist-hill = Quédate en el centro para puntuar
value-throw = Lanzar
twist-throw = Las bombas se lanzan, por encima de todo
value-remote = Detonador
twist-remote = Una bomba: dispara otra vez y estalla
