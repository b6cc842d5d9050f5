raid = Assalt
raid-about = En equip, contra enemics que s'hi tornen
raid-rules =
    Neteja cada onada i esquiva el que s'anuncia. Cada enemic té el seu punt feble.
    Les vides són de tots: arriba a la balisa d'algú per reviure'l de franc.
    Abatre'n de seguits apuja el multiplicador.
raid-wave = ONADA { $wave }
raid-boss = EL CAP
raid-won = VICTÒRIA!
raid-status = onada { $wave }/{ $waves }
raid-lives = vides { $lives }
raid-clam = Dispara a les cloïsses només quan s'obrin
raid-lancer = Els llancers es curen: insisteix en un
raid-wisp = Toca els espectres quan es llancin
raid-pod = Cada beina deixa anar dos drons
raid-spread = ventall
raid-pierce = perforant
raid-shield = escut
raid-bomb = bomba
raid-by-foe = T'ha envestit un enemic
raid-by-bullet = T'ha tocat una bala
raid-by-beam = T'ha tocat un raig
raid-down = Has caigut
raid-job = Crida algú a la teva balisa
raid-steer = Porta la teva balisa fins a algú
raid-back-in = Tornes en { $seconds }

option-waves = Onades
option-waves-about = Quantes se n'han de superar. Cada cinc hi ha un cap
raid-jammed = encallada
value-bosses = Caps
twist-bosses = Cada onada és un cap
value-siege = Setge
twist-siege = Si un enemic arriba a la línia, costa una vida
value-sniper = Punteria
twist-sniper = Dany triple, però fallar encalla l'arma
value-shotgun = Escopeta
twist-shotgun = Trets en ventall, però curts: acosta't
