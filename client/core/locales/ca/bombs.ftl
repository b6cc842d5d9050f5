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
