// These run as one file, since each file loads the engine anew, which takes as long as most of their tests.
import '../browser/3d/model-looks.test';
import '../browser/sound-handles.test';
import '../browser/ui/access.test';
