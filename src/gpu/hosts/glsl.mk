render: $(HOST) device-glsl.o
	$(CC) $(LDFLAGS) $^ -lEGL -o $@
