// A preload that makes permissions count for root too.
// It waits until the command is loaded, since the checkout may be root's alone.
if (process.getuid() === 0) process.nextTick(() => process.setuid(65534));
