invaders = Invasores
invaders-about = Defenda a cidade, fase após fase
invaders-rules =
    Voe nas quatro direções e atire sem parar. Quanto maior o alien, mais tiros aguenta.
    Um toque destrói sua nave, que volta enquanto restar outra.
    Acaba quando um esquadrão pousa ou não sobra nenhuma nave.
invaders-level = FASE { $level }
invaders-status = fase { $level } · { $squads ->
        [0] 0 esquadrões
        [one] 1 esquadrão
       *[other] { $squads } esquadrões
    }
