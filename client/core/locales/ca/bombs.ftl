bombs = Bombes
bombs-about = Posa una bomba i gira la cantonada
bombs-rules =
    Disparar posa una bomba, que arrasa els passadissos. No t'aturis, i evita les caselles marcades.
    Les caixes amaguen més bombes, abast i velocitat.
    Un cop fora, llances bombes des de la vora. Puntua qui aguanta més i qui elimina.
bombs-arena = una bomba de la pista
bombs-own-bomb = la pròpia bomba
bombs-job = Ara apunta, i dispara per llançar una bomba

hint-bomb = bomba
value-inferno = Infern
twist-inferno = Sense caixes, i amb el màxim abast
value-hill = Turó
twist-hill = Queda't al centre per puntuar
value-throw = Llançar
twist-throw = Les bombes es llancen, per sobre de tot
value-remote = Detonador
twist-remote = Una bomba: torna a disparar i esclata
