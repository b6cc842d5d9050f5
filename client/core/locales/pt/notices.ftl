## Why a connection ends

notice-shutdown =
    { $by ->
        [host] O anfitrião parou o servidor.
       *[other] Servidor encerrado.
    }
notice-version =
    Este arcade usa a versão { $client } do protocolo, e o servidor, a { $server }. { $older ->
        [client] Atualize o seu, ou abra o link do anfitrião em um navegador.
       *[other] Peça ao anfitrião que atualize, ou abra o link dele em um navegador.
    }
notice-malformed = O servidor não conseguiu ler o que foi enviado ({ $cause }).
notice-too-fast = Conexão cortada pelo servidor: mais de { $limit } mensagens por segundo.
notice-idle = Conexão cortada pelo servidor após { $seconds } segundos de silêncio.
notice-replaced = Você se conectou de outro lugar.
notice-bad-name = Um nome ocupa de 1 a 16 colunas, sem caracteres de controle.
notice-password-needed = Este servidor tem senha. Informe-a com --password.
notice-wrong-password = Senha incorreta.
notice-too-many-guesses = Muitas tentativas erradas. Espere { $seconds } s e tente de novo.
notice-not-let-in = O anfitrião não deixou você entrar. Peça o convite a ele.
notice-too-many-knocks = Muita gente bateu agora. Tente em um minuto, ou peça o convite ao anfitrião.
notice-banned = O anfitrião baniu você deste servidor.
notice-expelled = O anfitrião tirou você deste servidor.
notice-server-full = Servidor lotado (limite de conexões: { $limit }). Tente mais tarde.
notice-address-full = Este servidor limita a { $limit } as conexões de um mesmo endereço.
notice-tls-required = Este servidor só aceita conexões criptografadas. Tire ws:// do endereço.
notice-foreign-origin = Este servidor não aceita conexões dessa página web. O anfitrião pode indicar o endereço da própria página com --public-url, ou permitir outra com --allow-origin.

## Why a request is refused

notice-unknown-game = Não existe o jogo '{ $game }'. Escolha entre { $known }.
notice-unknown-option = { $game } não tem a opção '{ $option }'. As opções são { $known }.
notice-bad-option = { $option } não pode ser '{ $value }'; permitido: { $allowed }
notice-no-such-room = Não existe a sala { $code }. Confira o código; ela pode ter fechado.
notice-room-full = Essa sala está lotada: sem vagas e com { $limit } assistindo.
notice-too-many-rooms = Não dá para criar mais salas agora (o limite é { $limit }). Entre em uma.
notice-no-other-match = Não há outra partida em jogo.
notice-invite-needed = Este servidor pede um convite com o código atual. Peça ao anfitrião o convite ou o link.
notice-host-only = Isso é com o anfitrião.
notice-not-leader = Só quem lidera a sala pode fazer isso.
notice-not-now = Não dá para fazer isso agora.
notice-no-free-seat = Não há vaga livre.
notice-needs-players = Este jogo precisa de { $count } jogadores. Adicione um bot ou espere alguém.
notice-no-pauses-left = Você não tem mais pausas nesta partida.
notice-tournament-size = Um torneio precisa de { $min } a { $max } pessoas, com vaga ou na fila.
notice-tournament-game = Um torneio precisa de um jogo de um contra um.
notice-chat-too-long = Uma linha de chat pode ter até { $limit } caracteres.
notice-chat-too-fast = Calma: no máximo { $limit } linhas por minuto.
notice-muted = Quem hospeda o servidor silenciou você.
notice-kicked = Quem lidera a sala tirou você dela.
notice-scores-unavailable =
    As pontuações não estão sendo salvas: { $cause ->
        [damaged] arcade.db está danificado.
        [newer] arcade.db é de um arcade mais novo.
        [locked] outro programa bloqueou arcade.db.
        [full] o disco está cheio.
        [read-only] arcade.db é somente leitura.
        [too-many] vieram partidas demais de um mesmo endereço.
       *[other] não é possível usar arcade.db.
    }

## What happened in a room

notice-joined = { $name } entrou
notice-left = { $name } saiu
notice-away = { $name } perdeu a conexão
notice-back = { $name } voltou
notice-bot-took-over = { $name } saiu, e um bot ficou no lugar
notice-new-leader = { $name } agora lidera a sala
notice-match-ended = { $name } encerrou a partida
notice-started-without = { $name } não confirmou e perde esta partida
notice-cup-ended = { $name } cancelou a copa
notice-knocked = Você bateu à porta. O anfitrião vê o seu nome e pode abrir entre as partidas. Com o convite, você não precisaria esperar.
notice-host-left = { $name } parou de hospedar
notice-cup-full = Esta copa está cheia, com { $limit } pessoas. Você assiste, e joga quando ela acabar.
notice-tournament-closed = Você não está neste torneio: ele aceita { $limit } pessoas, uma vez cada. Você joga quando ele acabar.
notice-room-failed = Uma falha no servidor fechou a sala.
notice-bad-teams = Com { $seats } vagas não saem { $teams } equipes. As vagas podem ser: { $allowed }
notice-no-such-record = Não há ninguém ausente com histórico chamado { $name }.
notice-new-season = { $name } começou outra temporada
notice-claimed = { $name } já jogou aqui. Perguntamos ao anfitrião se é você.
notice-recognised = Olá de novo, { $name }! Seu histórico voltou.
notice-not-recognised = O anfitrião diz que você não é { $name }.
