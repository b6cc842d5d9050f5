shooter = Artiller
shooter-about = Dos trets contra el cel
shooter-rules =
    Prem un cop i la nau llisca fins que la giris o l'aturis.
    Cada enemic val 100. Només pots tenir dos trets a l'aire, així que apunta.
    S'acaba si aterra un enemic o cau l'última nau.
shooter-kills =
    { $kills ->
        [one] 1 abatut
       *[other] { $kills } abatuts
    }

## Shared with Invaders

fleet-game-over = FI DEL JOC
fleet-back-in = torna en { $seconds }
fleet-rammed = Un enemic t'ha tocat. Nau nova en { $seconds }
fleet-landed = Un enemic ha aterrat
fleet-last-ship = Un enemic ha tocat l'última nau
