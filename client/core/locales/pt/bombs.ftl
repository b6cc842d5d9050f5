bombs = Bombas
bombs-about = Solte uma bomba e dobre a esquina
bombs-rules =
    Atirar solta uma bomba, que varre os corredores. Evite as casas marcadas.
    As caixas escondem mais bombas, alcance e velocidade.
    Quem sai lança bombas da borda. Vence a rodada quem sobrar.

hint-bomb = bomba
