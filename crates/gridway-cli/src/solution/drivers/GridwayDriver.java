// In the user's package, their classes would hide those of java.lang that have the same names.
package gridway_driver;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileReader;
import java.io.FileWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StreamTokenizer;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Runs a Java solution: {@code GridwayDriver TASK}. The task is {@code program}, or the problem
 * whose {@code solution} to call. Reflection finds the method, whatever its package, class and
 * modifiers.
 */
public class GridwayDriver implements Runnable {
    private static final long STACK_BYTES = 64L << 20;
    private static final int SHOWN_FRAMES = 5;
    private static final PrintStream ERRORS = System.err;

    private final String task;

    private GridwayDriver(String task) {
        this.task = task;
    }

    public static void main(String[] arguments) {
        // The program may start threads of its own, to get a deep stack.
        Thread.setDefaultUncaughtExceptionHandler(new Crash());
        new Thread(null, new GridwayDriver(arguments[0]), "solution", STACK_BYTES).start();
    }

    @Override
    public void run() {
        try {
            if (task.equals("program")) {
                invoke(find("Main", "main", 1, 1, "String[] args"), (Object) new String[0]);
                System.out.flush();
            } else {
                callSolution();
                System.exit(0);
            }
        } catch (Throwable error) {
            crash(error);
        }
    }

    private void callSolution() throws Exception {
        boolean hasSize = task.equals("pedestrian");
        Method method = hasSize
                ? find("Solution", "solution", 3, 2, "int m, int n, int[][] cityMap")
                : find("Solution", "solution", 1, 2, "int[][] board");
        Class<?> boardType = method.getParameterTypes()[method.getParameterCount() - 1];
        List<Object[]> boards = readBoards(boardType.getComponentType().getComponentType());
        // Nobody reads debug prints, so they need not take time.
        PrintStream nowhere = new PrintStream(new Nowhere());
        System.setOut(nowhere);
        System.setErr(nowhere);
        Object answer = null;
        for (Object[] board : boards) {
            answer = hasSize
                    ? invoke(method, board.length, Array.getLength(board[0]), board)
                    : invoke(method, (Object) board);
        }
        try (FileWriter output = new FileWriter("gridway-answer")) {
            output.write(answer instanceof String ? "\"" + answer + "\"" : String.valueOf(answer));
        }
    }

    private static List<Object[]> readBoards(Class<?> cellType) throws IOException {
        List<Object[]> boards = new ArrayList<>();
        try (BufferedReader input = new BufferedReader(new FileReader("gridway-input"))) {
            StreamTokenizer numbers = new StreamTokenizer(input);
            while (numbers.nextToken() != StreamTokenizer.TT_EOF) {
                int rows = (int) numbers.nval;
                int cols = next(numbers);
                Object[] board = (Object[]) Array.newInstance(cellType, rows, cols);
                for (Object row : board) {
                    for (int col = 0; col < cols; col++) {
                        Array.set(row, col, next(numbers));
                    }
                }
                boards.add(board);
            }
        }
        return boards;
    }

    private static int next(StreamTokenizer numbers) throws IOException {
        numbers.nextToken();
        return (int) numbers.nval;
    }

    /**
     * A method with {@code count} parameters, of which the last is an array of so many dimensions;
     * in the class that the site names, if it can be.
     */
    private static Method find(
            String className, String name, int count, int dimensions, String parameters)
            throws ReflectiveOperationException {
        List<Class<?>> classes = new ArrayList<>();
        listClasses(new File(System.getProperty("java.class.path")), "", classes);
        Method found = null;
        for (Class<?> type : classes) {
            for (Method method : type.getDeclaredMethods()) {
                boolean fits = method.getName().equals(name)
                        && method.getParameterCount() == count
                        && dimensionsOf(method.getParameterTypes()[count - 1]) == dimensions;
                if (fits && (found == null || type.getSimpleName().equals(className))) {
                    found = method;
                }
            }
        }
        if (found == null) {
            throw new NoSuchMethodException("no class has " + name + "(" + parameters + ")");
        }
        return found;
    }

    private static int dimensionsOf(Class<?> type) {
        return type.isArray() ? 1 + dimensionsOf(type.getComponentType()) : 0;
    }

    private static void listClasses(File folder, String prefix, List<Class<?>> classes)
            throws ClassNotFoundException {
        File[] files = folder.listFiles();
        Arrays.sort(files);
        for (File file : files) {
            // Joining strings with + costs a slow start.
            String name = prefix.concat(file.getName());
            if (file.isDirectory()) {
                listClasses(file, name.concat("."), classes);
            } else if (!name.startsWith("gridway_driver.")) {
                String className = name.substring(0, name.length() - ".class".length());
                classes.add(Class.forName(className, false, GridwayDriver.class.getClassLoader()));
            }
        }
    }

    private static Object invoke(Method method, Object... arguments)
            throws ReflectiveOperationException {
        Object instance = null;
        if (!Modifier.isStatic(method.getModifiers())) {
            Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        method.setAccessible(true);
        return method.invoke(instance, arguments);
    }

    /** Prints an error with the first of the user's own frames, and exits. */
    private static void crash(Throwable error) {
        while (error instanceof InvocationTargetException
                || error instanceof ExceptionInInitializerError) {
            error = error.getCause();
        }
        ERRORS.println(error);
        int shown = 0;
        for (StackTraceElement frame : error.getStackTrace()) {
            boolean isOwn = !frame.getClassName().matches("(java|jdk|sun|gridway_driver)\\..*");
            if (isOwn && shown < SHOWN_FRAMES) {
                ERRORS.println("    at " + frame);
                shown++;
            }
        }
        System.exit(1);
    }

    /** A lambda would cost a slow start. */
    private static class Crash implements Thread.UncaughtExceptionHandler {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            crash(error);
        }
    }

    private static class Nowhere extends OutputStream {
        @Override
        public void write(int oneByte) {}

        @Override
        public void write(byte[] bytes, int offset, int length) {}
    }
}
