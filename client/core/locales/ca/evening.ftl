## How a match went

banner-win = Has guanyat!
banner-lose = Has perdut
banner-place = Lloc { $place }
banner-winner = Guanya { $name }
banner-result = Resultat
banner-draw = Empat
banner-victory = Victòria!
banner-over = Fi del joc
banner-champion = El títol és teu!
headline-winner = { $name } guanya { $scores }
headline-you-win = Guanyes { $scores }
headline-with = amb { $score }
headline-by-default = per abandonament
headline-your-place = quedes en el lloc { $place } de { $count }
headline-forfeit = { $name } ha deixat la partida
headline-draw = Empat
headline-your-score = Has fet { $score }
headline-score = { $name } ha fet { $score }
headline-your-team = El teu equip ha fet { $score }
headline-team = L'equip ha fet { $score }
headline-record = nou rècord!
headline-champion = { $name } s'emporta el torneig!
headline-you-champion = T'emportes el torneig!
result-score = Marca
result-rating = Rànquing
result-evening = Vetllada
result-saving = Desant el resultat...
result-saved = Resultat desat.

## What happens next

next-match = Ara: { $game }, { $players }
next-fixtures = Ara: { $players }. Després { $later }
next-versus = { $one } contra { $other }
next-start = Prem Enter per començar
next-again = Prem Enter per tornar a jugar
next-waiting = Esperant jugadors
next-waiting-leader = Esperant jugadors. Prem Enter per jugar amb bots.
next-start-short = Prem Enter per començar, o espera més jugadors
next-get-ready = Et toca: prem Enter quan estiguis a punt
next-begin-cup = Prem Enter per començar quan hi siguin els amics
next-waiting-for = Esperant { $names }
next-waiting-for-now = Esperant { $names }. D'aquí a { $seconds } s podràs començar igualment
next-go-without = Encara falta { $names }. Prem Enter per començar igualment
next-others-wait = Et toca: prem Enter. D'aquí a { $seconds } s podran començar sense tu
next-last-call = Et toca: prem Enter o començaran sense tu

## The cup

cup-title = Copa
cup-rules =
    Tothom juga totes les rondes i vota cada joc.
    Els punts van per lloc i l'última ronda val el doble.
cup-late = Qui arriba tard entra a la següent.
cup-rounds = { $count } rondes
cup-progress = Copa { $round }/{ $rounds }
cup-round = Ronda { $round } de { $rounds }
cup-last-round = Última ronda, punts dobles
cup-vote-in = es vota d'aquí a { $seconds } s
cup-vote = vota un joc: { $seconds } s
cup-starts = comença d'aquí a { $seconds } s
cup-time-left = acaba en { $seconds } s
cup-resting = Descanses aquesta ronda sense perdre-hi res. Aposta per qui guanyi i suma fins a { $points } punts més
cup-watching = Estàs mirant. Prem J per unir-t'hi
cup-won =
    { $count ->
        [one] { $names } guanya la copa!
       *[other] { $names } comparteixen la copa!
    }
cup-over = Esperant que el líder comenci una altra copa
cup-over-leader = Prem Enter per jugar una altra copa
cup-recap = Copa d'arcade, { $date }: { $games }
cup-recap-copied = El resum és al porta-retalls, si el terminal ho permet.
cup-award = Premi
award-comeback = Millor remuntada: { $count } per sota a { $game }
award-knock-outs = Més eliminacions: { $count }
award-wins = Més rondes guanyades: { $count }
award-climb =
    { $count ->
        [one] Més escalada: 1 lloc
       *[other] Més escalada: { $count } llocs
    }
award-team = El millor de l'equip a { $game }
award-rounds = Fins al final: { $count } rondes
award-falls = Sempre s'aixeca: { $count } vegades
award-best-round = El seu gran moment: lloc { $count } a { $game }
cup-about = Diversos jocs seguits, contra bots
cup-moment = El moment decisiu
cup-break = { $name } ha demanat un descans · { $time }
cup-in-teams = en { $count } equips
cup-up-next = jugues la pròxima ronda
cup-needs-game = Una copa necessita almenys un joc.
room-cup-games = Jocs de la copa
room-cup-games-about = Treu-ne algun o afegeix un clàssic
setup-rounds = Rondes
setup-rounds-about = Quantes partides té la copa
hint-break = descans
hint-go-on = continua
cup-champion = { $name } porta la corona
room-muting = Silencia algú
room-muting-about = Només tu deixes de veure què diu
hint-muting = silencia algú
room-claiming = Ja he jugat aquí
room-claiming-about = Digues qui ets, i l'amfitrió ho confirma
people-nobody = No hi ha ningú per triar.
room-new-season = Comença una altra temporada
room-new-season-about = Taula buida i corona en joc. Les anteriors es guarden
ask-new-season = Vols començar una altra temporada? La taula d'aquesta es guarda, i la corona torna a estar en joc.
cup-back = qui guanyarà? Fins a +{ $points }
hint-big-screen = pantalla gran
hint-own-screen = jugar aquí
hint-hide-code = amagar el codi
hint-show-code = mostrar el codi
hint-pad = fer servir de comandament
hint-whole-game = veure tot el joc
room-big-screen = Ser la pantalla gran
screen-scan = Escaneja per jugar
screen-only-here = Aquest enllaç només funciona en aquest equip
screen-waiting = Esperant una partida
screen-away = Lloc guardat per a { $names }: bloquejat o sense connexió
pad-no-screen = No hi ha pantalla gran
pad-points = Punts: { $points } (+{ $gained })
room-big-screen-about = Mostra el joc a tothom qui hi és, que juga amb el mòbil
pad-look-up = Mira la pantalla gran
