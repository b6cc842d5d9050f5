shooter = Atirador
shooter-about = Dois tiros contra o céu
shooter-rules =
    Aperte uma vez e sua nave desliza até você virar ou parar.
    Cada inimigo vale 100. Você só pode ter dois tiros no ar, então mire bem.
    Acaba quando um inimigo pousa ou a última nave cai.
shooter-kills =
    { $kills ->
        [0] 0 abatidos
        [one] 1 abatido
       *[other] { $kills } abatidos
    }

## Shared with Invaders

fleet-game-over = FIM DE JOGO
fleet-back-in = volta em { $seconds }
fleet-rammed = Um inimigo acertou você. Nave nova em { $seconds }
fleet-landed = Um inimigo pousou
fleet-last-ship = Um inimigo acertou a última nave
