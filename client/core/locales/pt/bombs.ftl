bombs = Bombas
bombs-about = Solte uma bomba e dobre a esquina
bombs-rules =
    Atirar solta uma bomba, que varre os corredores. Não pare, e evite as casas marcadas.
    As caixas escondem mais bombas, alcance e velocidade.
    Quem sai lança bombas da borda. Pontua quem dura mais e quem elimina.
bombs-arena = uma bomba da arena
bombs-own-bomb = a própria bomba
bombs-job = Agora mire, e atire para lançar uma bomba

hint-bomb = bomba
value-inferno = Inferno
twist-inferno = Sem caixas, e com alcance máximo
value-hill = Colina
twist-hill = Fique no meio para pontuar
value-throw = Arremesso
twist-throw = As bombas são jogadas por cima de tudo
value-remote = Detonador
twist-remote = Uma bomba: atire de novo e ela explode
