CFLAGS ?= -O2 -Wall -Wextra
HEADERS = $(wildcard *.h)
BASE = arguments.o batches.o system.o
HOST = $(BASE) film.o main.o trace.o

%.o: %.c $(HEADERS)
	$(CC) -std=c11 $(CPPFLAGS) $(CFLAGS) -c $< -o $@

