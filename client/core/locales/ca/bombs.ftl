bombs = Bombes
bombs-about = Posa una bomba i gira la cantonada
bombs-rules =
    Disparar posa una bomba, que arrasa els passadissos. Evita les caselles marcades.
    Les caixes amaguen més bombes, abast i velocitat.
    Un cop fora, llances bombes des de la vora. Guanya la ronda qui queda.

hint-bomb = bomba
