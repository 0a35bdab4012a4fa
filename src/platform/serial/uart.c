#include "uart.h"

#include <errno.h>
#include <fcntl.h>
#include <libserialport.h>
#include <limits.h>
#include <linux/major.h>
#include <linux/serial.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#include "baudcade/platform/file.h"
#include "ports.h"

/* Below this, the minor numbers of TTY_MAJOR are virtual terminals. */
#define FIRST_SERIAL_MINOR 64

/* By the tenth bit of a byte, two ends that differ by more sample the wrong bit. */
#define RATE_ERROR_PERCENT 5

/* The manual and musl have this name, but Debian 12's glibc does not. */
#ifndef sigev_notify_thread_id
#define sigev_notify_thread_id _sigev_un._tid
#endif

static void explain(int error, struct cable_port *report) {
	const char *cause = "cannot be opened";
	const char *remedy = strerror(error);
	if (error == ENOENT || error == ENODEV || error == ENXIO) {
		cause = "does not exist";
		remedy = "Plug the adapter in, or pick another port. It is taken up as soon as it "
			 "appears.";
	} else if (error == EACCES || error == EPERM) {
		cause = "is forbidden to this user";
		remedy =
			"Permission denied. Add the user to the port's group, usually dialout, and "
			"log in again.";
	} else if (error == EBUSY || error == EWOULDBLOCK) {
		cause = "is busy";
		remedy = "Another program has it in use. Close that program, or pick another port.";
	} else if (error == ENOTTY) {
		cause = "is not a serial port";
		remedy = "Name a UART such as /dev/ttyUSB0, or a pseudo-terminal.";
	} else if (error == EIO) {
		cause = "has no UART behind it";
		remedy = "Switch the UART on in the board's firmware, or pick another port.";
	} else if (error == EINVAL) {
		cause = "refuses this baud rate";
		remedy = "Set another baud rate at both ends.";
	}
	int room = (int)(sizeof(report->problem) - strlen(cause)) - 2;
	TEXT_SET(report->problem, "%.*s %s", room, report->name, cause);
	TEXT_SET(report->remedy, "%s", remedy);
}

static bool is_pseudo_terminal(dev_t device) {
	return major(device) >= UNIX98_PTY_SLAVE_MAJOR &&
	       major(device) < UNIX98_PTY_SLAVE_MAJOR + UNIX98_PTY_MAJOR_COUNT;
}

/* /dev/tty1, /dev/tty, /dev/console and their kin, which would pass for ports otherwise. */
static bool is_screen(dev_t device) {
	return major(device) == TTYAUX_MAJOR ||
	       (major(device) == TTY_MAJOR && minor(device) < FIRST_SERIAL_MINOR);
}

/* Each of these returns 0 or an errno value. */

static int error_of(enum sp_return result) {
	return result == SP_OK ? 0 : result == SP_ERR_FAIL ? sp_last_error_code() : EINVAL;
}

/* Programs claim a port with flock() or TIOCEXCL. The kernel lets root past the second. */
static int claim(int fd) {
	int exclusive = 0;
	if (ioctl(fd, TIOCGEXCL, &exclusive) == 0 && exclusive != 0) {
		return EBUSY;
	}
	return flock(fd, LOCK_EX | LOCK_NB) < 0 ? errno : 0;
}

/* A fresh tty echoes, so it goes raw at once: but not if another program has claimed it. */
static int open_raw(const char *path, int *fd) {
	*fd = open(path, O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
	int error = *fd < 0 ? errno : claim(*fd);
	struct termios modes;
	if (error != 0 || tcgetattr(*fd, &modes) < 0) {
		return error != 0 ? error : errno;
	}
	cfmakeraw(&modes);
	modes.c_iflag &= ~(tcflag_t)IXOFF;
	/* minicom leaves this on, and libserialport 0.1.1 looks for it in the wrong field. */
	modes.c_cflag &= ~(tcflag_t)CRTSCTS;
	return tcsetattr(*fd, TCSANOW, &modes) < 0 ? errno : 0;
}

/* A driver that cannot reach a rate takes another, and reports success. */
static int check_rate(struct sp_port *port, struct sp_port_config *config, int baud) {
	int error = error_of(sp_get_config(port, config));
	int taken;
	sp_get_config_baudrate(config, &taken);
	bool is_off = taken > 0 && abs(taken - baud) > baud * RATE_ERROR_PERCENT / 100;
	return error == 0 && is_off ? EINVAL : error;
}

/* sp_open() leaves XON/XOFF on, which would swallow the half rows 11 and 13. */
static int configure(struct sp_port *port, uint32_t baud) {
	struct sp_port_config *config;
	if (sp_new_config(&config) != SP_OK) {
		return ENOMEM;
	}
	sp_set_config_baudrate(config, (int)baud);
	sp_set_config_bits(config, 8);
	sp_set_config_parity(config, SP_PARITY_NONE);
	sp_set_config_stopbits(config, 1);
	sp_set_config_cts(config, SP_CTS_IGNORE);
	sp_set_config_rts(config, SP_RTS_ON);
	sp_set_config_xon_xoff(config, SP_XONXOFF_DISABLED);
	int error = error_of(sp_set_config(port, config));
	error = error != 0 ? error : check_rate(port, config, (int)baud);
	sp_free_config(config);
	return error;
}

/* Without this, an FTDI adapter holds bytes back for 16 ms. Other drivers may refuse it. */
static void ask_for_low_latency(int fd) {
	struct serial_struct serial;
	if (ioctl(fd, TIOCGSERIAL, &serial) == 0) {
		serial.flags |= ASYNC_LOW_LATENCY;
		ioctl(fd, TIOCSSERIAL, &serial);
	}
}

/*
 * libserialport 0.1.1 takes no lock, and changes the modes of a port that another program holds.
 * Later ones take it themselves. So it is tried first on a descriptor of our own, which stays open
 * meanwhile so that the modem lines do not drop.
 */
static int open_unless_locked(struct uart *uart, const char *path) {
	int probe;
	int error = open_raw(path, &probe);
	if (error == 0) {
		flock(probe, LOCK_UN);
		error = error_of(sp_open(uart->port, SP_MODE_READ_WRITE));
	}
	if (probe >= 0) {
		close(probe);
	}
	if (error != 0) {
		return error;
	}
	sp_get_port_handle(uart->port, &uart->fd);
	return flock(uart->fd, LOCK_EX | LOCK_NB) < 0 ? errno : 0;
}

static int open_port(struct uart *uart, const char *path, uint32_t baud) {
	if (sp_get_port_by_name(path, &uart->port) != SP_OK) {
		return ENOTTY;
	}
	int error = open_unless_locked(uart, path);
	if (error != 0) {
		return error;
	}
	ask_for_low_latency(uart->fd);
	return configure(uart->port, baud);
}

static void set_name(struct cable_port *report, const char *path) {
	bool numbered = strncmp(path, "/dev/pts/", strlen("/dev/pts/")) == 0;
	TEXT_SET(report->name, "%s", numbered ? path + strlen("/dev/") : file_name(path));
	text_make_printable(report->name);
}

bool uart_open(struct uart *uart, const char *path, uint32_t baud, struct cable_port *report) {
	*uart = (struct uart){.fd = -1};
	*report = (struct cable_port){.state = PORT_FAILED};
	/* libserialport 0.1.1 follows no links. */
	char real[PATH_MAX];
	struct stat status;
	if (realpath(path, real) == NULL || stat(real, &status) < 0) {
		uart->error = errno;
		set_name(report, path);
		explain(uart->error, report);
		return false;
	}
	set_name(report, real);
	bool is_pty = is_pseudo_terminal(status.st_rdev);
	int error;
	if (!S_ISCHR(status.st_mode) || is_screen(status.st_rdev)) {
		error = ENOTTY;
	} else if (!is_pty && ports_use("", file_name(real)) == USE_LOGIN) {
		ports_explain_use(USE_LOGIN, file_name(real), report);
		return false;
	} else if (is_pty || ports_is_gadget(file_name(real))) {
		/* libserialport refuses these, which have no modem lines. */
		error = open_raw(real, &uart->fd);
	} else {
		error = open_port(uart, real, baud);
	}
	if (error != 0) {
		uart_close(uart);
		uart->error = error;
		explain(error, report);
		return false;
	}
	/* Until now it may have been echoing, and an original board would take that for a frame. */
	tcflush(uart->fd, TCIOFLUSH);
	report->state = PORT_OPEN;
	return true;
}

static void close_port(struct uart *uart) {
	if (uart->port != NULL) {
		sp_close(uart->port);
		sp_free_port(uart->port);
	} else {
		close(uart->fd);
	}
}

static void on_alarm(int signal_number) {
	(void)signal_number;
}

/*
 * close() waits for unsent bytes, for 30 s if a USB device is not reading. tcflush() does not take
 * them back from cdc-acm, and only root may shorten the wait. A signal ends it, and still closes.
 */
static void close_in_time(struct uart *uart) {
	sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm}, NULL);
	sigset_t alarm, before;
	sigemptyset(&alarm);
	sigaddset(&alarm, SIGALRM);
	pthread_sigmask(SIG_UNBLOCK, &alarm, &before);

	struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGALRM};
	event.sigev_notify_thread_id = gettid();
	const struct timespec drain = {.tv_nsec = UART_DRAIN_MS * 1000000L};
	timer_t timer;
	bool timed = timer_create(CLOCK_MONOTONIC, &event, &timer) == 0;
	if (timed) {
		/* It repeats, in case the first comes before the wait has begun. */
		timer_settime(timer, 0, &(struct itimerspec){drain, drain}, NULL);
	}
	close_port(uart);
	if (timed) {
		timer_delete(timer);
	}
	pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void uart_close(struct uart *uart) {
	if (uart->port != NULL || uart->fd >= 0) {
		close_in_time(uart);
	}
	*uart = (struct uart){.fd = -1};
}
