bombs = Bombas
bombs-about = Pon una bomba y dobla la esquina
bombs-rules =
    Disparar pone una bomba, que arrasa los pasillos. Evita las casillas marcadas.
    Las cajas esconden más bombas, alcance y velocidad.
    Ya fuera, lanzas bombas desde el borde. Gana la ronda quien quede.

hint-bomb = bomba
