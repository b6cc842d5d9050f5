party-you = você
party-round = RODADA { $round }
party-last-round = A ÚLTIMA
party-decider = DESEMPATE
party-no-winner = EMPATE
party-yours = É SUA!
party-theirs = { $letter } VENCE
party-round-won = A rodada vai para { $name }
party-got = { $by } eliminou { $name }
party-got-you = { $by } eliminou você
party-you-got = Você eliminou { $name }
party-out = { $name } está fora: { $cause }
party-you-are-out = Você está fora: { $cause }
party-closing = os muros se fecharam
party-status = rodada { $round }
party-status-last = última rodada
party-shields =
    { $count ->
        [one] Você tem um escudo: ele salva uma vez
       *[other] Você tem { $count } escudos: cada um salva uma vez
    }
party-leader = ★ { $name }: vale o triplo
party-you-lead = ★ Você lidera e vale o triplo
option-twist = Variante
option-twist-about = Muda uma regra nesta partida
option-teams = Equipes
option-teams-about = São equilibradas. Bots completam as que faltam
option-help = Ajuda
option-help-about = Escudos para quem está muito atrás. Não vale recorde
value-random = Ao acaso
twist-random = A variante é sorteada no início
extra-teams = Cada equipe divide cor e pontos, e não se fere
extra-help = Quem está muito atrás ganha escudos, e o líder vale o triplo
teams-number = Equipe { $number }
teams-pick = Escolha quem mover
teams-pick-other = Com quem { $name } troca de lugar?
hint-teams = equipes
hint-skip = pular
