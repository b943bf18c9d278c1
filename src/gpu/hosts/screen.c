#include "screen.h"

#include <GL/gl.h>
#include <GL/glx.h>
#include <X11/Xlib.h>
#include <X11/keysym.h>
#include <stdlib.h>

#include "system.h"

static Display *display;
static Window window;
static Atom close_request;
static int image_width, image_height, window_width, window_height;

/* OpenGL keeps an error until it is asked. Xlib reports its own, and exits. */
static void check(const char *doing) {
  GLenum error = glGetError();
  if (error != GL_NO_ERROR) fail("OpenGL error 0x%04x while %s", error, doing);
}

static void open_window(void) {
  display = XOpenDisplay(NULL);
  if (!display) fail("no X display was found; set DISPLAY, or use ./render, which needs none");
  int wanted[] = {GLX_RGBA, GLX_DOUBLEBUFFER, GLX_RED_SIZE, 8, GLX_GREEN_SIZE, 8, GLX_BLUE_SIZE, 8, None};
  XVisualInfo *visual = glXChooseVisual(display, DefaultScreen(display), wanted);
  if (!visual) fail("the X display has no double-buffered OpenGL visual");
  Window root = RootWindow(display, visual->screen);
  XSetWindowAttributes attributes = {.colormap = XCreateColormap(display, root, visual->visual, AllocNone),
                                     .event_mask = KeyPressMask | StructureNotifyMask};
  window = XCreateWindow(display, root, 0, 0, window_width, window_height, 0, visual->depth, InputOutput,
                         visual->visual, CWColormap | CWBorderPixel | CWEventMask, &attributes);
  close_request = XInternAtom(display, "WM_DELETE_WINDOW", False);
  if (!XSetWMProtocols(display, window, &close_request, 1)) fail("XSetWMProtocols failed");
  XMapWindow(display, window);
  XEvent event;
  do XNextEvent(display, &event);
  while (event.type != MapNotify);
  XWindowAttributes given;
  if (!XGetWindowAttributes(display, window, &given)) fail("XGetWindowAttributes failed");
  window_width = given.width, window_height = given.height;
  GLXContext context = glXCreateContext(display, visual, NULL, True);
  if (!context || !glXMakeCurrent(display, window, context)) fail("the X display gave no OpenGL context");
  XFree(visual);
}

unsigned screen_open(int width, int height) {
  image_width = window_width = width;
  image_height = window_height = height;
  open_window();
  GLint limit;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
  if (width > limit || height > limit) fail("%dx%d is past this display's GL_MAX_TEXTURE_SIZE of %d", width, height, limit);
  GLuint texture;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
  glEnable(GL_TEXTURE_2D);
  glDisable(GL_DITHER);
  check("making the texture");
  fprintf(stderr, "display: %s\n", (const char *)glGetString(GL_RENDERER));
  return texture;
}

static void save_back_buffer(const char *path) {
  size_t row = 3 * (size_t)window_width;
  unsigned char *pixels = allocate(row * window_height);
  glReadBuffer(GL_BACK);
  for (int y = 0; y < window_height; y++) {
    glReadPixels(0, window_height - 1 - y, window_width, 1, GL_RGB, GL_UNSIGNED_BYTE, pixels + y * row);
  }
  check("reading the window");
  char header[64];
  snprintf(header, sizeof header, "P6\n%d %d\n255\n", window_width, window_height);
  replace_file(path, header, pixels, row * window_height);
  free(pixels);
}

void screen_show(const char *title, const char *screenshot) {
  /* The image keeps its shape in a window of any other. */
  float across = (float)window_width / image_width, down = (float)window_height / image_height;
  float scale = across < down ? across : down;
  glViewport(0, 0, window_width, window_height);
  glClear(GL_COLOR_BUFFER_BIT);
  glBegin(GL_TRIANGLE_STRIP);
  for (int corner = 0; corner < 4; corner++) {
    float u = corner % 2, v = corner / 2;
    glTexCoord2f(u, v);
    glVertex2f((2 * u - 1) * scale / across, (1 - 2 * v) * scale / down);
  }
  glEnd();
  check("drawing");
  if (screenshot) save_back_buffer(screenshot);
  XStoreName(display, window, title);
  glXSwapBuffers(display, window);
}

bool screen_is_dismissed(void) {
  while (XPending(display) > 0) {
    XEvent event;
    XNextEvent(display, &event);
    if (event.type == ConfigureNotify) window_width = event.xconfigure.width, window_height = event.xconfigure.height;
    if (event.type == ClientMessage && (Atom)event.xclient.data.l[0] == close_request) return true;
    KeySym key = event.type == KeyPress ? XLookupKeysym(&event.xkey, 0) : NoSymbol;
    if (key == XK_Escape || key == XK_q) return true;
  }
  return false;
}
