raid = Asalto
raid-about = En equipo, contra enemigos que responden
raid-rules =
    Limpia cada oleada y esquiva lo que se anuncia. Cada enemigo tiene su punto débil.
    Las vidas son de todos: llega a la baliza de alguien para revivirle gratis.
    Los derribos seguidos suben el multiplicador.
raid-wave = OLEADA { $wave }
raid-boss = JEFE
raid-won = VICTORIA!
raid-status = oleada { $wave }/{ $waves }
raid-lives = vidas { $lives }
raid-clam = Dispara a las almejas solo cuando se abran
raid-lancer = Los lanceros se curan: insiste en uno
raid-wisp = Da a los espectros cuando se lancen
raid-pod = Cada vaina suelta dos drones
raid-spread = abanico
raid-pierce = perforante
raid-shield = escudo
raid-bomb = bomba
raid-by-foe = Te embistió un enemigo
raid-by-bullet = Te dio una bala
raid-by-beam = Te dio un rayo
raid-down = Has caído
raid-job = Llama a alguien a tu baliza
raid-steer = Lleva tu baliza hasta alguien
raid-back-in = Vuelves en { $seconds }

option-waves = Oleadas
option-waves-about = Cuántas hay que superar. Cada cinco hay un jefe
raid-jammed = atascada
value-bosses = Jefes
twist-bosses = Cada oleada es un jefe
value-siege = Asedio
twist-siege = Si un enemigo llega a la línea, cuesta una vida
value-sniper = Puntería
twist-sniper = Daño triple, pero fallar atasca el arma
value-shotgun = Escopeta
twist-shotgun = Disparos en abanico, pero cortos: acércate
