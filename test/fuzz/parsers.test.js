import './parts/json.js';
import './parts/protocol.js';
import './parts/rules.js';
import './parts/files.js';
