OPENCL ?= $(if $(filter Darwin,$(shell uname)),-framework OpenCL,-lOpenCL)

render: $(HOST) device-opencl.o
	$(CC) $(LDFLAGS) $^ $(OPENCL) -o $@
