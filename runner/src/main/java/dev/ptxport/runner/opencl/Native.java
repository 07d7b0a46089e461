package dev.ptxport.runner.opencl;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.NativePointerObject;
import org.jocl.cl_context;
import org.jocl.cl_program;

/** The parts of OpenCL that JOCL has no binding for. */
@SuppressWarnings("restricted")
final class Native {
  private static final MethodHandle CREATE_PROGRAM_WITH_IL =
      Linker.nativeLinker()
          .downcallHandle(
              SymbolLookup.libraryLookup("libOpenCL.so.1", Arena.global())
                  .findOrThrow("clCreateProgramWithIL"),
              FunctionDescriptor.of(
                  ValueLayout.JAVA_LONG,
                  ValueLayout.JAVA_LONG,
                  ValueLayout.ADDRESS,
                  ValueLayout.JAVA_LONG,
                  ValueLayout.ADDRESS));

  private Native() {}

  static cl_program createProgramWithIl(cl_context context, byte[] spirv) {
    long handle;
    int error;
    var program = new cl_program();
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment binary = arena.allocateFrom(ValueLayout.JAVA_BYTE, spirv);
      MemorySegment status = arena.allocate(ValueLayout.JAVA_INT);
      handle =
          (long)
              CREATE_PROGRAM_WITH_IL.invokeExact(
                  context.getNativePointer(), binary, binary.byteSize(), status);
      error = status.get(ValueLayout.JAVA_INT, 0);
      // JOCL has no public way to adopt a handle.
      var field = NativePointerObject.class.getDeclaredField("nativePointer");
      field.setAccessible(true);
      field.setLong(program, handle);
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call clCreateProgramWithIL", e);
    }
    if (error != CL.CL_SUCCESS) {
      throw new CLException("clCreateProgramWithIL: " + CL.stringFor_errorCode(error), error);
    }
    return program;
  }

  static MemorySegment memoryAt(long address, long size) {
    return MemorySegment.ofAddress(address).reinterpret(size);
  }
}
