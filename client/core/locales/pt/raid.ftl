raid = Ataque
raid-about = Em equipe, contra inimigos que revidam
raid-rules =
    Limpe cada onda e desvie do que é anunciado. Uma concha fechada devolve seus tiros.
    As vidas são de todos: chegue ao sinal de alguém para revivê-lo de graça.
    Abates seguidos sobem o multiplicador.
raid-wave = ONDA { $wave }
raid-boss = CHEFE
raid-won = VITÓRIA!
raid-status = onda { $wave }/{ $waves }
raid-lives = vidas { $lives }
raid-spread = leque
raid-pierce = perfurante
raid-shield = escudo
raid-bomb = bomba

option-waves = Ondas
option-waves-about = Quantas há para vencer. A cada cinco vem um chefe
