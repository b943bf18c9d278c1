/* An X11 window that shows one OpenGL texture. */

#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Makes the window's context current. Returns a GL_RGBA8 texture of this size, whose first row is the top one. */
unsigned screen_open(int width, int height);

/* Draws the texture. If `screenshot` is not NULL, what is about to be shown is also saved there, as a PPM. */
void screen_show(const char *title, const char *screenshot);

/* Whether the user has closed the window, or pressed Escape or Q. */
bool screen_is_dismissed(void);

#ifdef __cplusplus
}
#endif
