"""A name server: names.py LISTEN ADDRESS [SUFFIX=ADDRESS ...].

Any other name is at ADDRESS. It prints what it is asked, and when.
"""

import socket
import struct
import sys
import time

A = b"\0\1"


def main() -> None:
    usual, others = sys.argv[2], [pair.split("=") for pair in sys.argv[3:]]
    server = socket.socket(socket.AF_INET6, socket.SOCK_DGRAM)
    server.bind((sys.argv[1], 53))
    print("listening", flush=True)
    while True:
        query, asker = server.recvfrom(512)
        labels, at = [], 12
        while length := query[at]:
            labels.append(query[at + 1 : at + 1 + length].decode())
            at += 1 + length
        name, question = ".".join(labels), query[12 : at + 5]
        print("asked", name, time.time(), flush=True)
        address = next((to for end, to in others if name.endswith(end)), usual)
        record = struct.pack("!HHHIH", 0xC00C, 1, 1, 60, 4) + socket.inet_aton(address)
        records = [record] if question[-4:-2] == A else []
        counts = struct.pack("!5H", 0x8180, 1, len(records), 0, 0)
        server.sendto(b"".join([query[:2], counts, question, *records]), asker)


main()
