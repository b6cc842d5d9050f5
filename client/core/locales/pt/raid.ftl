raid = Ataque
raid-about = Em equipe, contra inimigos que revidam
raid-rules =
    Limpe cada onda e desvie do que é anunciado. Cada inimigo tem seu ponto fraco.
    As vidas são de todos: chegue ao sinal de alguém para revivê-lo de graça.
    Abates seguidos sobem o multiplicador.
raid-wave = ONDA { $wave }
raid-boss = CHEFE
raid-won = VITÓRIA!
raid-status = onda { $wave }/{ $waves }
raid-lives = vidas { $lives }
raid-clam = Atire nas ostras só quando abrirem
raid-lancer = Lanceiros se curam: insista em um só
raid-wisp = Acerte os espectros quando mergulharem
raid-pod = Cada casulo solta dois drones
raid-spread = leque
raid-pierce = perfurante
raid-shield = escudo
raid-bomb = bomba
raid-by-foe = Um inimigo bateu em você
raid-by-bullet = Uma bala acertou você
raid-by-beam = Um raio acertou você
raid-down = Você caiu
raid-job = Chame alguém até o seu sinal
raid-steer = Leve seu sinalizador até alguém
raid-back-in = Você volta em { $seconds }

option-waves = Ondas
option-waves-about = Quantas há para vencer. A cada cinco vem um chefe
raid-jammed = emperrada
value-bosses = Chefes
twist-bosses = Cada onda é um chefe
value-siege = Cerco
twist-siege = Inimigo que chega à linha custa uma vida
value-sniper = Pontaria
twist-sniper = Dano triplo, mas errar emperra a arma
value-shotgun = Escopeta
twist-shotgun = Tiros em leque, mas curtos: chegue perto
