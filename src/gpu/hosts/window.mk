
all: window window-fast

window.o: window.cu $(HEADERS)
	$(CUDA) -c $< -o $@

window: $(BASE) screen.o window.o strict.o
	$(CUDA) $^ -lGL -lX11 -o $@

window-fast: $(BASE) screen.o window.o fast.o
	$(CUDA) $^ -lGL -lX11 -o $@
