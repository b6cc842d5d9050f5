## How a match went

banner-win = Has ganado
banner-lose = Has perdido
banner-place = Puesto { $place }
banner-winner = Gana { $name }
banner-result = Resultado
banner-draw = Empate
banner-victory = Victoria
banner-over = Fin del juego
banner-champion = El título es tuyo
headline-winner = { $name } gana { $scores }
headline-you-win = Ganas { $scores }
headline-with = con { $score }
headline-by-default = por abandono
headline-your-place = quedas en el puesto { $place } de { $count }
headline-forfeit = { $name } dejó la partida
headline-draw = Empate
headline-your-score = Has hecho { $score }
headline-score = { $name } ha hecho { $score }
headline-your-team = Tu equipo ha hecho { $score }
headline-team = El equipo ha hecho { $score }
headline-record = ¡nuevo récord!
headline-champion = ¡{ $name } se lleva el torneo!
headline-you-champion = ¡Te llevas el torneo!
result-score = Marca
result-rating = Ranking
result-evening = Velada
result-saving = Guardando el resultado...
result-saved = Resultado guardado.

## What happens next

next-match = Ahora: { $game }, { $players }
next-fixtures = Ahora: { $players }. Luego { $later }
next-versus = { $one } contra { $other }
next-start = Pulsa Enter para empezar
next-again = Pulsa Enter para jugar otra vez
next-waiting = Esperando jugadores
next-waiting-leader = Esperando jugadores. Pulsa Enter para jugar con bots.
next-start-short = Pulsa Enter para empezar, o espera a más jugadores
next-get-ready = Te toca: pulsa Enter cuando quieras
next-begin-cup = Pulsa Enter para empezar cuando estén tus amigos
next-waiting-for = Esperando a { $names }
next-waiting-for-now = Esperando a { $names }. En { $seconds } s podrás empezar igualmente
next-go-without = Aún falta { $names }. Pulsa Enter para empezar igualmente
next-others-wait = Te toca: pulsa Enter. En { $seconds } s podrán empezar sin ti
next-last-call = Te toca: pulsa Enter o empezarán sin ti

## The cup

cup-title = Copa
cup-rules =
    Todos juegan todas las rondas y votan cada juego.
    Los puntos van por puesto y la última ronda vale doble.
cup-late = Quien llega tarde entra en la siguiente.
cup-rounds = { $count } rondas
cup-progress = Copa { $round }/{ $rounds }
cup-round = Ronda { $round } de { $rounds }
cup-last-round = Última ronda, puntos dobles
cup-vote-in = se vota en { $seconds } s
cup-vote = vota un juego: { $seconds } s
cup-starts = empieza en { $seconds } s
cup-time-left = acaba en { $seconds } s
cup-resting = Descansas esta ronda sin perder nada. Apoya a quien gane y suma hasta { $points } puntos más
cup-watching = Estás mirando. Pulsa J para unirte
cup-won =
    { $count ->
        [one] ¡{ $names } gana la copa!
       *[other] ¡{ $names } comparten la copa!
    }
cup-over = Esperando a que el líder empiece otra copa
cup-over-leader = Pulsa Enter para jugar otra copa
cup-recap = Copa de arcade, { $date }: { $games }
cup-recap-copied = El resumen está en tu portapapeles, si tu terminal lo permite.
cup-award = Premio
award-comeback = Mejor remontada: { $count } abajo en { $game }
award-knock-outs = Más eliminaciones: { $count }
award-wins = Más rondas ganadas: { $count }
award-climb =
    { $count ->
        [one] Mayor subida: 1 puesto
       *[other] Mayor subida: { $count } puestos
    }
award-team = Lo mejor del equipo en { $game }
award-rounds = Hasta el final: { $count } rondas
award-falls = Siempre se levanta: { $count } veces
award-best-round = Su gran momento: puesto { $count } en { $game }
cup-about = Varios juegos seguidos, contra bots
cup-moment = El momento decisivo
cup-break = { $name } ha pedido un descanso · { $time }
cup-in-teams = en { $count } equipos
cup-up-next = juegas la próxima ronda
cup-needs-game = Una copa necesita al menos un juego.
room-cup-games = Juegos de la copa
room-cup-games-about = Quita alguno o añade un clásico
setup-rounds = Rondas
setup-rounds-about = Cuántas partidas tiene la copa
hint-break = descanso
hint-go-on = seguir
cup-champion = { $name } lleva la corona
room-muting = Silenciar a alguien
room-muting-about = Solo tú dejas de ver lo que dice
hint-muting = silenciar a alguien
room-claiming = Ya he jugado aquí
room-claiming-about = Di quién eres, y el anfitrión lo confirma
people-nobody = No hay nadie que elegir.
room-new-season = Empezar otra temporada
room-new-season-about = Tabla vacía y corona en juego. Las anteriores se guardan
ask-new-season = ¿Empezar otra temporada? La tabla de esta se guarda, y la corona vuelve a estar en juego.
cup-back = ¿quién ganará? Hasta +{ $points }
hint-big-screen = pantalla grande
hint-own-screen = jugar aquí
hint-hide-code = ocultar el código
hint-show-code = mostrar el código
hint-pad = usar como mando
hint-whole-game = ver el juego entero
room-big-screen = Ser la pantalla grande
screen-scan = Escanea para jugar
screen-only-here = Este enlace solo funciona en este equipo
screen-waiting = Esperando una partida
screen-away = Sitio guardado para { $names }: bloqueado o sin conexión
pad-no-screen = No hay pantalla grande
pad-points = Puntos: { $points } (+{ $gained })
room-big-screen-about = Muestra el juego a todos los presentes, que juegan con el móvil
pad-look-up = Mira la pantalla grande
