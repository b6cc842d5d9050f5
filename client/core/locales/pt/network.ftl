## Why a server could not be reached

dial-unknown-name = Não foi possível conectar a { $address }: o nome { $detail } não foi encontrado. Confira a grafia e se você está online.
dial-unreachable = Não foi possível conectar a { $address }: { $detail }. Confira se você está online.
dial-local-network = Não foi possível alcançar { $address }. Se aquele computador não está desligado, o macOS está bloqueando: ative seu terminal em Ajustes do Sistema, Privacidade e Segurança, Rede Local.
dial-timed-out = O tempo para conectar a { $address } se esgotou. Confira o endereço e se o firewall e o roteador do anfitrião liberam essa porta.
dial-refused = { $address } recusou a conexão. Confira a porta e se o anfitrião está rodando `arcade host` ou `arcade serve`.
dial-only-this-machine = Esse endereço é o deste computador; para jogar com um amigo, use o convite da tela dele.
dial-only-that-network = Esse endereço só funciona na rede do anfitrião; de fora, peça ao anfitrião que aperte I para ter um convite que funcione em qualquer lugar.
dial-silent = { $address } aceitou a conexão, mas não respondeu. Está travado ou não é um servidor do arcade; confira a porta.
dial-dropped = { $address } fechou a conexão sem dizer nada. Está ocupado ou não é um servidor do arcade; confira a porta e tente de novo.
dial-no-tls = { $address } não é um servidor do arcade: não fala TLS. Confira a porta. Para um proxy sem criptografia, use ws://{ $address }
dial-not-arcade = { $address } respondeu, mas não é um servidor do arcade. Confira o endereço e a porta.
dial-web-server = { $address } é um servidor web ou um proxy, e nenhum arcade responde ali (HTTP { $detail }). Confira a porta e o caminho. Se é o link de um anfitrião, ele pode ter parado, ou ter outro.
dial-nothing-behind = O proxy ou túnel em { $address } não tem um servidor do arcade por trás (HTTP { $detail }). O anfitrião pode ter parado, ou ter outro link: pergunte a ele.
dial-blocked = Um proxy ou filtro não deixou passar a chamada para { $address } (HTTP { $detail }). Abra o link no navegador para ver o que ele pede.
dial-busy = O proxy ou túnel em { $address } tem chamadas demais (HTTP 429). Tente daqui a pouco.

## Certificates

dial-not-invited = O certificado de { $address } não é o do convite, então pode ser outro servidor. Peça um novo convite ao anfitrião.
dial-changed = O certificado de { $address } mudou desde sua última visita. O anfitrião pode ter reinstalado, ou alguém pode estar se passando por ele. Entre com um novo convite do anfitrião, ou apague { $detail } para confiar mesmo assim.
dial-newer-pin = Um arcade mais novo salvou o certificado de { $address } em um formato que este não consegue ler. Atualize o arcade ou entre com um convite do anfitrião. O arquivo é { $detail }.
dial-damaged-pin = O arquivo que guarda o certificado de { $address } está danificado, e não é possível verificar o servidor. Entre com um convite do anfitrião, ou apague { $detail } para confiar nele de novo.
profile-unreadable = Os servidores podem tratar você como alguém novo: { $file } está danificado ou é de um arcade mais novo. Restaure-o ou atualize para recuperar seu histórico, ou apague-o.
dial-untrusted = O certificado de { $address } não é confiável ({ $detail }). Se o próprio servidor o criou, tire wss:// ou use o convite do anfitrião.

## This machine

dial-cannot-host = Não foi possível abrir o servidor: { $cause }
terminal-needed = Este comando desenha uma tela, então a entrada e a saída devem ser um terminal. Para scripts há `arcade rooms`, `arcade scores` e `arcade life`.
suspended-host = Seus convidados esperam até você digitar fg, ou bg para continuar servindo.
terminal-failed = Não foi possível usar este terminal: { $cause }

## The SSH door

ssh-password = Senha deste arcade:
ssh-only-the-game = Este servidor só roda o jogo. Entre sem comando, ou com o código de uma sala, como K7QM2X.
ssh-way-back = Você não tem chave SSH. Para voltar como você, termine o comando ssh -t com { $code }
ssh-bad-way-back = { $code } não é um código deste servidor. Copie de novo, ou tire-o para entrar como outra pessoa.
ssh-terminal-needed = O jogo precisa de um terminal. Use ssh -t.

## Through a relay. $address is the relay's.

connecting-by-relay = Procurando o anfitrião pelo relay em { $address }...
dial-relay-unreachable = Não foi possível alcançar o relay em { $address }. Confira sua conexão, peça outro convite ao anfitrião, ou atualize o arcade.
dial-relay-failed = Não foi possível alcançar { $address }. { $detail }
dial-relay-full = O relay em { $address } está cheio. Tente de novo daqui a pouco.
dial-not-relay = Quem responde em { $address } não é um relay do arcade. Peça o convite de novo ao anfitrião.
dial-host-offline = O anfitrião está offline: o relay em { $address } responde, mas ele não está lá. Peça que abra o arcade, e tente o mesmo convite de novo.
dial-wrong-key = Chave errada: a do convite não é de nenhum anfitrião em { $address }. Peça um convite novo.

## The LAN

nearby = { $count ->
    [0] Procurando partidas nesta rede...
   *[other] Nesta rede:
}
dial-wrong-clock = O relógio deste computador marca uma data anterior a 1970. Acerte-o e tente de novo.
other-server = Neste endereço há outro servidor, não o da última vez. Aqui você é novo.
ending-other-server = Outro servidor ocupou este endereço, e nada foi enviado a ele. Peça o convite ao seu anfitrião.
